package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.Report;

/** Differences that no sample would meet, rewrites that only a proof can clear, and what a report says of each. */
class QueueProofTest {
    private static final String RING = resource("ring.wqe");
    private static final String LIST = resource("list.wqe");
    private static final String LOOP =
            "for s in sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }";

    private static String resource(String name) {
        try (InputStream in = QueueProofTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Report after(String text, String... replacements) {
        return Diffs.of(text, Diffs.edit(text, replacements));
    }

    private static List<String> verdicts(Report report) {
        return report.queues().stream()
                .map(queue -> queue.queue() + " " + queue.id())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        own = true ; own = !(x % 4096 == 4095 && x / 4096 == 77) ; Sq.entry.E.w.own ; go, x = 0x4dfff
        own = true ; own = x * x != 1369                         ; Sq.entry.E.w.own ; go, x = 37
        own = true ; own = !(x % 1000 == 7 && x > 5000)          ; Sq.entry.E.w.own ; go, x = 5007
        own = true ; own = sq.slot != 4095                       ; Sq.entry.E.w.own ; go, depth = 4096, sq.index = 4095
        write db { head = sq.next } ; if sq.next[15:0] != 0x8000 { write db { head = sq.next } } ; Sq.publish ; go, sq.index = 32767
        """)
    void findsTheLeastInputsThatDiffer(String old, String now, String path, String example) {
        Report report = after(RING, old, now);

        assertThat(Diffs.lines(report)).containsExactly("queue-write-changed " + path + " WIRE");
        assertThat(report.changes().getFirst().example().sentence()).isEqualTo(example);
        assertThat(verdicts(report)).containsExactly("Sq differs", "Done_q same");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        through cqe.index ; through cqe.index % Qp.depth
        x = x             ; x = x / 4096 * 4096 + x % 4096
        own = true        ; own = sq.slot < depth
        head = sq.next    ; head = sq.index + 1
        """)
    void provesARewriteToBeNoChange(String old, String now) {
        Report report = after(RING, old, now);

        assertThat(verdicts(report)).containsExactly("Sq same", "Done_q same");
        assertThat(report.summary()).isEqualTo("No changes.");
    }

    @Test
    void provesRewritesOfListsOfAnyLength() {
        String split = LOOP.replace("in sges", "in sges.take(3)") + LOOP.replace("in sges", "in sges.skip(3)");

        assertThat(after(LIST, "length != 0", "length > 0").summary()).isEqualTo("No changes.");
        assertThat(after(LIST, LOOP, split).summary()).isEqualTo("No changes.");
    }

    @Test
    void saysHowTheListsOfWritesDiffer() {
        Report report = after(
                LIST,
                LOOP + " }",
                LOOP
                        + " if data.sges.count == 2 && sges.count == 2 { write Buffer { addr = 0  length = 0  key = 0x100 } } }");

        assertThat(report.changes())
                .singleElement()
                .extracting(Change::message)
                .asString()
                .startsWith("wrote Header + 2 × Buffer, writes Header + 3 × Buffer; the new rule is 'if ");
    }

    @Test
    void quotesBothRules() {
        String limited = Diffs.edit(RING, "entry { write", "entry { require x % 64 == 0  write");

        assertThat(after(limited, "% 64", "% 128").changes().getFirst().sentence())
                .isEqualTo(
                        "refuses what it accepted: it required (x % 64) == 0, and now requires (x % 128) == 0 (example: go, x = 64)");
        assertThat(after(limited, "% 64", "% 32").changes().getFirst().sentence())
                .isEqualTo(
                        "accepts what it refused: it required (x % 64) == 0, and now requires (x % 32) == 0 (example: go, x = 32)");
    }

    @Test
    void drawsTheOldAndTheNewBytesInEveryFormat() {
        Report report = after(RING, "own = true", "own = x != 5");
        JsonObject example = JsonParser.parseString(report.json())
                .getAsJsonObject()
                .getAsJsonArray("changes")
                .get(0)
                .getAsJsonObject()
                .getAsJsonObject("example");

        assertThat(List.of(report.text(), report.markdown()))
                .allSatisfy(text -> assertThat(text)
                        .containsSubsequence("old:", "00 00 01 00 05 00 00 00", "new:", "00 00 00 00 05 00 00 00"));
        assertThat(example.getAsJsonObject("inputs").get("x").getAsString()).isEqualTo("5");
        assertThat(example.get("new").toString())
                .isEqualTo("{\"stores\":[{\"region\":\"sq\",\"offset\":0,\"hex\":\"0000000005000000\"}]}");
    }

    @Test
    void aQueueThatWritesAMovedFieldDiffersThoughOnlyTheFieldIsReported() {
        Report report = after(RING, "[16] own", "[17] own");

        assertThat(Diffs.lines(report)).containsExactly("field-moved E.w.own WIRE");
        assertThat(verdicts(report)).containsExactly("Sq differs", "Done_q same");
        assertThat(report.text()).containsSubsequence("00 00 01 00", "00 00 02 00");
        assertThat(verdicts(after(RING, "[3:2] two", "[5:4] two"))).containsExactly("Sq same", "Done_q same");
        assertThat(verdicts(after(RING, "[0] owner", "[1] owner"))).containsExactly("Sq same", "Done_q differs");
    }

    @Test
    void oneEditIsOneChangeInAllGenerationsThatInheritIt() {
        String two = RING
                + "device b extends a { amend requests R { stop(x: u32) }  amend context Qp { depth: 8..4096 = 128 } }";
        Report report = after(two, "own = true", "own = sq.phase(1)");

        assertThat(report.changes()).singleElement().extracting(Change::devices).isEqualTo(List.of("a", "b"));
    }

    @Test
    void zerosThatAreNoLongerWrittenCountWhereTheRestIsLeft() {
        String marked = Diffs.edit(
                RING,
                "slot_size = 8 }\n    register",
                "slot_size = 16 }\n    register",
                "x = x }",
                "x = x }  write E { index = 0  own = false  x = 0 }  leave rest");

        assertThat(Diffs.lines(after(marked, "write E { index = 0  own = false  x = 0 }", "")))
                .containsExactly("queue-write-changed Sq.entry WIRE");
    }

    @Test
    void anEndedOperandHasTheValuesOfAllKinds() {
        String two = Diffs.edit(
                RING,
                "go(x: u32)",
                "little(x: u8)  go(x: u32)",
                "id = request.id",
                "id = request.id == 0 ? request.x : 0");

        assertThat(Diffs.lines(after(two, "request.x", "request.x[7:0]")))
                .containsExactly("queue-read-changed Done_q.entry.id WIRE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
    union { [47:32] p  group { [47:32] q  [63:48] k = 5 } } ; p = x[15:0] ; q = x[15:0] ; k
    union { [39:32] p bias (-1)  [39:32] q }                ; p = 0       ; q = 0       ; p
    """)
    void anotherAlternativeOfAUnionDiffersByItsBits(String union, String old, String now, String field) {
        String text = Diffs.edit(RING, "[63:32] x", union, "x = x", old, "entry { write", "entry { ignore x  write");

        assertThat(Diffs.lines(after(text, old, now))).contains("queue-write-changed Sq.entry.E.w." + field + " WIRE");
    }

    @Test
    void aChangedRowOfATableHidesNoOtherBreakForItsKey() {
        Report report =
                after(LIST, "loc_len_err", "loc_prot_err", "vendor_err = 0", "vendor_err = cqe.status == BAD ? 1 : 0");

        assertThat(Diffs.lines(report))
                .containsExactly(
                        "status-changed Status.BAD WIRE", "queue-read-changed CompletionQueue.entry.vendor_err WIRE");
    }

    @Test
    void aNewQueueMayRefuseContextsOfAnOldOne() {
        String wider = Diffs.edit(RING, "qpn: u24  depth", "qpn: u24  n: 4..64 = 4  depth");
        Report report = after(wider, "queue Done_q", """
    queue Rq of Qp takes R {
      ring rq { depth = n  slot_size = 8  tail = state.head }
      record state: Db
      entry { ignore id  write E { index = 0  own = true  x = x } }
      publish { write state { head = rq.next } }
    }
    queue Done_q""");

        assertThat(Diffs.lines(report)).contains("queue-restricted Qp WIRE");
        assertThat(verdicts(report)).contains("Sq differs");
    }

    @Test
    void theOwnerWordMustStillBeStoredLast() {
        String phased = Diffs.edit(RING, "own = true", "own = sq.phase(1)", "depth = depth  slot", "depth = 8  slot");

        assertThat(Diffs.lines(after(phased, "sq.phase(1)", "sq.index[3] == 0")))
                .containsExactly("queue-write-changed Sq.entry WIRE");
    }

    @Test
    void aFieldThatIsCalledCountIsNoList() {
        String counted = Diffs.edit(
                RING,
                "[47:24] qpn",
                "[39:24] qpn  [63:40] count",
                "id = request.id",
                "id = request.id == 0 ? cqe.count : 0");

        assertThat(after(counted, "cqe.count", "min(cqe.count, 2000000)")
                        .changes()
                        .getFirst()
                        .example()
                        .sentence())
                .contains("w.count = 0x1e8481");
    }

    @Test
    void readingTheFieldThatNowLiesInTheOldPlaceIsNoChangeOfTheQueue() {
        Report report = after(
                RING,
                "[23:8] index  [47:24] qpn",
                "[23:8] place  [47:24] qpn  [63:48] index",
                "cqe.index",
                "cqe.place");

        assertThat(Diffs.lines(report)).noneMatch(line -> line.startsWith("queue-"));
        assertThat(verdicts(report)).containsExactly("Sq same", "Done_q same");
    }

    @Test
    void anEndedQueueHasAContextThatBothVersionsTake() {
        assertThat(Diffs.lines(after(RING, "cqe.index", "cqe.index[8:0]"))).containsExactly("queue-restricted Qp WIRE");
    }

    @Test
    void whatTheBudgetDoesNotSettleIsNeverCalledNoChange() throws InputException {
        // It is a prime, which takes a solver many steps to see.
        String hard = Diffs.edit(RING, "own = true", "own = x[31:16] * x[15:0] != 2147483647");
        Report report = Diff.between(
                Version.of("old", Descriptions.ofText(RING)), Version.of("new", Descriptions.ofText(hard)), 40);

        assertThat(verdicts(report)).containsExactly("Sq undecided", "Done_q same");
        assertThat(report.breaksWire()).isFalse();
        assertThat(List.of(report.text(), report.markdown(), report.json()))
                .allSatisfy(text -> assertThat(text)
                        .contains("undecided", "Sq.entry for go")
                        .doesNotContain("No changes", "No unaccepted"));
    }

    private static final String CODED = Diffs.edit(
            RING,
            "go(x: u32) }",
            "go(x: u32)  halt(x: u32) }  map Code(kind: R) -> u4 { go -> 1  halt -> 2 }",
            "[16] own",
            "[16] own  [23:20] op",
            "own = true",
            "own = true  op = Code(kind)");

    @Test
    void aChangedRowOfAMapOverKindIsOneChange() {
        Report report = after(CODED, "halt -> 2", "halt -> 3");

        assertThat(Diffs.lines(report)).containsExactly("map-row-changed Code(halt) WIRE");
        assertThat(report.changes().getFirst().affects()).containsExactly("Sq");
        assertThat(verdicts(report)).containsExactly("Sq differs", "Done_q same");
        assertThat(report.queues().getFirst().example().request()).isEqualTo("halt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        Code(kind)              ; x == 9 ? 4 : Code(kind)
        x != 9 ? Code(kind) : 2 ; x != 9 ? Code(kind) : 3
        """)
    void aChangedRowHidesNoOtherEditOfItsField(String old, String now) {
        String before = Diffs.edit(CODED, "op = Code(kind)", "op = kind == go ? 1 : " + old);
        String edited = Diffs.edit(CODED, "op = Code(kind)", "op = kind == go ? 1 : " + now, "halt -> 2", "halt -> 3");

        assertThat(Diffs.lines(Diffs.of(before, edited)))
                .containsExactly("map-row-changed Code(halt) WIRE", "queue-write-changed Sq.entry.E.w.op WIRE");
    }

    @Test
    void anExampleOfACompletionDrawsItsEntry() {
        Report report = after(RING, "id = request.id", "id = cqe.index == 0x1234 ? 0 : request.id");

        assertThat(report.text())
                .containsPattern(
                        "entry: ring, 8 bytes at 0x00\\n +Cqe .*\\n +0x00  0. 34 12 00 00 00 00 00  le64 \\[0] +w.owner")
                .containsPattern("\\[23:8] +w.index +0x1234");
        assertThat(report.json())
                .containsPattern(
                        "\"reads\": \\[\\s*\\{\\s*\"region\": \"entry\",\\s*\"offset\": 0,\\s*\"hex\": \"0.34120000000000\"");
    }

    @Test
    void aSizeIsReportedAtItsRingOrRegion() {
        String halved = Diffs.edit(RING, "register db: Db", "combining register db: Db alternate 64");

        assertThat(Diffs.lines(after(
                        halved,
                        "alternate 64",
                        "alternate 128",
                        "depth = depth  slot_size = 8",
                        "depth = depth  slot_size = 16")))
                .contains("region-changed Sq.db.alternate WIRE", "ring-changed Sq.sq.slot_size WIRE");
    }
}
