package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

class QueueLoweringTest {
    private static String entry(String kind, String... edits) {
        return entry(Acme.queues(Acme.edited(edits)), kind);
    }

    private static String entry(Queues queues, String kind) {
        return show(queues.workQueue("Jobs").entries().stream()
                .filter(entry -> entry.kind().name().equals(kind))
                .findFirst()
                .orElseThrow()
                .body());
    }

    private static String show(List<? extends Stmt> body) {
        return body.stream().map(QueueLoweringTest::show).collect(Collectors.joining("; "));
    }

    private static String show(Stmt stmt) {
        return switch (stmt) {
            case Stmt.If<?> branch ->
                "if %s {%s} else {%s}"
                        .formatted(ExprText.of(branch.condition()), show(branch.then()), show(branch.otherwise()));
            case EntryStmt.For loop -> "for " + ExprText.of(loop.items()) + " {" + show(loop.body()) + "}";
            case EntryStmt.Write write -> write.layout().name() + fields(write.assignments());
            case PublishStmt.Store store ->
                store.region().name() + "@" + store.byteOffset() + "+" + store.byteSize() + fields(store.assignments());
            case CompletionStmt.SetResult set -> set.member() + "=" + ExprText.of(set.value());
            case Stmt.Require require -> plain(stmt);
            case EntryStmt.Copy copy -> plain(stmt);
            case EntryStmt.Align align -> plain(stmt);
            case EntryStmt.Advance advance -> plain(stmt);
            case PublishStmt.Read read -> plain(stmt);
            case CompletionStmt.Skip skip -> plain(stmt);
            case EntryStmt.Into into -> plain(stmt);
            case EntryStmt.LeaveRest leave -> plain(stmt);
            case PublishStmt.CopyFirst copy -> plain(stmt);
            case CompletionStmt.Ends ends -> plain(stmt);
            case CompletionStmt.SetTail tail -> plain(stmt);
            case CompletionStmt.Deliver deliver -> plain(stmt);
            case PublishStmt.CopyEntry copy -> plain(stmt);
        };
    }

    private static String plain(Stmt stmt) {
        return stmt.getClass().getSimpleName()
                + ExprTree.expressions(stmt).stream().map(ExprText::of).toList();
    }

    private static List<String> fields(List<Stmt.Assignment> assignments) {
        return assignments.stream()
                .map(a -> a.field().name() + "=" + ExprText.of(a.value())
                        + (Exprs.is(a.guard(), 1) ? "" : " if " + ExprText.of(a.guard())))
                .toList();
    }

    @Test
    void dropsAKindThatIsAlwaysInvalid() {
        assertThat(Acme.queues(Acme.TEXT).workQueue("Jobs").entries())
                .extracting(entry -> entry.kind().name())
                .containsExactly("put", "get", "gather");
    }

    @Test
    void specialisesTheEntryForEachKind() {
        assertThat(entry("put"))
                .isEqualTo(
                        "Head[op=PUT, urgent=urgent, owner=phase(1), rights=0, slots=sq.span, index=sq.index[15:0], target=qn, version=2, length=length]; Addr[addr=addr]");
        assertThat(entry("gather"))
                .contains("op=GATHER")
                .endsWith(
                        "count=(data.sges where item.length != 0).count]; Require[data.sges.count <= most];"
                                + " if data.inline {Copy[]} else {for (data.sges where item.length != 0) {Piece[addr=p.addr, length=p.length, key=p.lkey]}}");
    }

    @Test
    void aBranchInAWriteBecomesValuesAndGuards() {
        assertThat(entry(
                        "put",
                        "target = qn",
                        "if urgent { target = qn } else { target = 7 }",
                        "if has(data) { count = pieces.count }",
                        "if urgent { count = 1 }"))
                .contains("target=urgent ? qn : 7", "length=length if !urgent, count=1 if urgent");
    }

    @Test
    void aRefusalInAWriteKeepsItsCondition() {
        assertThat(entry("put", "target = qn", "if urgent { invalid } else { target = most > 2 ? qn : invalid }"))
                .startsWith("Require[!urgent]; Require[!(!urgent && (most <= 2))]; Head[");
    }

    @Test
    void aSplitIsAssignedInItsParts() {
        assertThat(entry(
                        "get",
                        "layout Addr  size 8  { addr: le64 }",
                        "layout Addr { low: le40  high: le24  split addr = high, low }"))
                .endsWith("Addr[low=addr[39:0], high=addr[63:40]]");
    }

    @Test
    void aFixedFieldGoesWithItsAlternative() {
        String layout = "layout Addr { union { group { addr: le64  wide: u8 = 1 }  none: u8 = 9 } }";
        assertThat(entry(
                        "get",
                        "layout Addr  size 8  { addr: le64 }",
                        layout,
                        "write Addr { addr = addr }",
                        "write Addr { if urgent { addr = addr } }"))
                .endsWith("Addr[addr=addr if urgent, wide=1 if urgent, none=9 if !urgent]");
    }

    @Test
    void aCheckedValueIsHeldToTheStepsOfItsField() {
        assertThat(entry(
                        "get",
                        "layout Addr  size 8  { addr: le64 }",
                        "layout Addr { addr: le32 scale 8 }",
                        "{ addr = addr }",
                        "{ addr = checked(addr) }"))
                .contains("Require[(checked(addr) % 8) == 0]");
    }

    @Test
    void aCodeThatNoArmNamesIsRefused() {
        CompletionQueue queue = Acme.queues(Acme.TEXT).completionQueues().getFirst();
        assertThat(show(queue.body()))
                .startsWith("Ends[qn, hdr.index]; id=request.id;")
                .endsWith("if hdr.reply is AGAIN {moved=0} else {Require[0]}}}}");
        assertThat(show(queue.actions().getFirst().body()))
                .isEqualTo("db@0+4[head=ring.next[15:0], rings=quiet ? 0 : arm.calls[15:0]]");
    }

    @Test
    void aStoreToOneWordKeepsItsOffset() {
        WorkQueue queue = Acme.queues(Acme.edited(
                        "let pieces",
                        "record copy: Cqe  let pieces",
                        "publish { write db",
                        "publish { write copy.valid { set = true }  write db"))
                .workQueue("Jobs");
        assertThat(show(queue.publish())).startsWith("copy@12+4[set=1]; db@0+4");
    }

    @Test
    void anAmendmentChangesOnlyItsGeneration() {
        String text = Acme.edited("let pieces", "let place = qn  let pieces", "target = qn", "target = place")
                + "device later extends acme { const LIMIT = 6  amend context Sq { depth: 8..64  lane: u4 = 0 }  amend queue Jobs { let place = lane } }";
        Queues later = Acme.queues(text);
        assertThat(entry(later, "put")).contains("target=lane");
        List<Context.Value> values = later.workQueue("Jobs").context().values();
        assertThat(values).extracting(Context.Value::name).containsExactly("qn", "depth", "most", "lane");
        assertThat(Exprs.is(values.get(2).fallback(), 6)).isTrue();
        assertThat(entry(Descriptions.ofText(text).devices().getFirst().queues(), "put"))
                .contains("target=qn");
    }

    @Test
    void aNarrowIndexBecomesARuleAtCreation() {
        Queues queues = Acme.queues(Acme.edited("index  = sq.index", "index = sq.index * (most * 64)"));
        assertThat(queues.workQueue("Jobs").context().rules())
                .extracting(rule -> ExprText.of(rule.condition()))
                .containsExactly("(depth * (most * 64)) <= 0x10000");
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "2, 2", "3, 4", "4, 4", "5, 8", "8, 8"})
    void powerOfTwoRoundsUp(int given, int rounded) {
        Context context = Acme.queues(Acme.edited("most:  0..8 = LIMIT", "most: 0..8  room: u8 = power_of_two(most)"))
                .contexts()
                .getFirst();
        Expr value = ExprTree.rewrite(
                context.values().getLast().fallback(),
                part -> part instanceof Expr.Input ? Exprs.literal(given) : part);
        assertThat(value).isEqualTo(Exprs.literal(rounded));
    }
}
