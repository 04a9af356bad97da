package org.ringsmith.dsl.resolve.queue.check;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** Checks that each path through an entry or a filler marks one word as {@code held}, and all of them the same. */
public final class MarkedWord {
    private final QueueParts queue;
    private final Ring ring;
    private WorkQueue.@Nullable Held word;

    public MarkedWord(QueueParts queue) {
        this.queue = queue;
        this.ring = queue.ring();
    }

    /** Whether this check takes the place of {@link HeldWord}. */
    public boolean applies() {
        return queue.marksHeld() || ring.combining() || ring.busy() != null;
    }

    public WorkQueue.@Nullable Held word() {
        return word;
    }

    public void check(BodyDraft body, Paths.Path path, EObject block) {
        boolean found = false;
        for (int i = 0; i < path.steps().size(); i++) {
            DraftStep step = path.steps().get(i);
            List<Field> marked = marked(step);
            if (!marked.isEmpty()) {
                Expr offset = DraftStep.sizeAfter(Exprs.literal(0), path.steps().subList(0, i), ring.name());
                checkWord(body, (DraftStep.Emit) step, marked, offset, found, path.facts());
                found = true;
            }
            checkAlone(body, step, marked);
        }
        if (!found && !ring.combining() && !body.hasGaps) {
            String where = path.describe();
            body.held.add(Finding.of(
                            QueueCode.BAD_PHASE,
                            body.reporter.keyword(block),
                            ring.busy() == null || queue.marksHeld()
                                    ? "no word is 'held' here, but others are"
                                    : "'" + ring.busy().name()
                                            + "' hands the slot to the device, so it must be marked 'held'")
                    .withHelp(where.isEmpty() ? "" : "that is on the path where " + where));
        }
    }

    private static List<Field> marked(DraftStep step) {
        if (!(step instanceof DraftStep.Emit emit && emit.stmt() instanceof EntryStmt.Write write)) {
            return List.of();
        }
        return write.assignments().stream()
                .map(Stmt.Assignment::field)
                .filter(field -> {
                    EObject site = emit.sites().get(field.path());
                    return site != null && site.eContainer() instanceof AssignStmt assignment && assignment.isHeld();
                })
                .toList();
    }

    private void checkWord(
            BodyDraft body, DraftStep.Emit emit, List<Field> marked, Expr offset, boolean again, Facts facts) {
        Field field = marked.getFirst();
        Span span = body.reporter.span(Objects.requireNonNull(emit.sites().get(field.path())));
        String fault = fault(emit, marked, offset, again, body.facts);
        if (!fault.isEmpty()) {
            report(body, span, "'" + field.name() + "' is held, but " + fault);
            return;
        }
        int start = ((Expr.Literal) offset).value().intValue();
        WorkQueue.Held here = new WorkQueue.Held(start + field.wordOffset(), field.wordSize());
        if (word == null) {
            word = here;
        } else if (!word.equals(here)) {
            report(
                    body,
                    span,
                    "'%s' is held at byte %s, but other entries hold the %s at byte %s"
                            .formatted(
                                    field.name(),
                                    here.byteOffset(),
                                    FieldText.bytes(word.byteSize()),
                                    word.byteOffset()));
        }
        Field busy = ring.busy();
        if (busy != null
                && ((EntryStmt.Write) emit.stmt())
                        .assignments().stream()
                                .noneMatch(each ->
                                        start == 0 && Fields.isSameWord(busy, field) && sets(each, busy, facts))) {
            report(body, span, "the held word must set '" + busy.name() + "', or the slot looks free");
        }
    }

    private static boolean sets(Stmt.Assignment assignment, Field busy, Facts facts) {
        Field field = assignment.field();
        return Fields.isSameWord(field, busy)
                && field.lowBit() == busy.lowBit()
                && field.bits() == busy.bits()
                && facts.isTrue(assignment.guard())
                && facts.isFalse(Exprs.binary(Expr.Operator.EQUAL, assignment.value(), Fields.valueOf(field, 0)));
    }

    private String fault(DraftStep.Emit emit, List<Field> marked, Expr offset, boolean again, Facts facts) {
        Field field = marked.getFirst();
        if (ring.isPool() || ring.combining() || !emit.ring().equals(ring.name())) {
            return "no word of a pool, a combining ring or a second ring is held back";
        }
        if (again || marked.stream().anyMatch(other -> !Fields.isSameWord(field, other))) {
            return "so is another word, and only one is stored last";
        }
        if (!(offset instanceof Expr.Literal start)) {
            return "what comes before it varies in length";
        }
        long at = start.value().longValue() + field.wordOffset();
        if (!Fields.isLoadable(field) || at % field.wordSize() != 0) {
            return "its word is not 1, 2, 4 or 8 bytes at a multiple of that size";
        }
        return at + field.wordSize() > facts.of(ring.slotSize()).min().longValue()
                ? "it may lie beyond the entry's first slot"
                : "";
    }

    /** Whether the batch is alone is known only at {@code publish}. */
    private static void checkAlone(BodyDraft body, DraftStep step, List<Field> marked) {
        if (step instanceof DraftStep.Loop loop) {
            loop.body().forEach(inner -> checkAlone(body, inner, List.of()));
        }
        if (!step.reads(Expr.Alone.class::isInstance)) {
            return;
        }
        boolean sound = !marked.isEmpty()
                && ((EntryStmt.Write) ((DraftStep.Emit) step).stmt())
                        .assignments().stream()
                                .filter(each -> Stream.of(each.value(), each.guard())
                                        .anyMatch(expr -> ExprTree.contains(expr, Expr.Alone.class::isInstance)))
                                .allMatch(each -> Fields.isSameWord(each.field(), marked.getFirst())
                                        && !HeldWord.refusesLate(each.value()));
        if (!sound) {
            EObject site =
                    step instanceof DraftStep.Taken taken ? taken.branch().site() : step.site();
            report(
                    body,
                    body.reporter.keyword(site),
                    "in an entry, only the held word can use 'alone', and it cannot refuse");
        }
    }

    private static void report(BodyDraft body, Span span, String message) {
        body.held.add(Finding.of(QueueCode.BAD_PHASE, span, message));
    }
}
