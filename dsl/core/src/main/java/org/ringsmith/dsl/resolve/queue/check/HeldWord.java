package org.ringsmith.dsl.resolve.queue.check;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;

/** Where no word is marked {@code held}, the one that uses {@code phase} or {@code alone} is stored last. This checks it. */
public final class HeldWord {
    private static final String HELP =
            "that word is held back until 'publish', so it needs one place in every entry; to choose that word, mark it 'held'";

    private final Reporter reporter;
    /** The names of the layouts that hold the word. */
    private final Set<String> layouts = new LinkedHashSet<>();

    private @Nullable Field word;

    private HeldWord(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Returns the word, if there is one. */
    public static WorkQueue.@Nullable Held check(Collection<BodyDraft> entries, Reporter reporter) {
        HeldWord check = new HeldWord(reporter);
        entries.forEach(check::checkUses);
        entries.forEach(check::checkStart);
        return check.word == null ? null : new WorkQueue.Held(check.word.wordOffset(), check.word.wordSize());
    }

    private static boolean isLate(Expr expr) {
        return expr instanceof Expr.Phase || expr instanceof Expr.Alone;
    }

    /** The write that starts every entry of this kind, if there is one. */
    private static DraftStep.@Nullable Emit firstWrite(BodyDraft body) {
        for (DraftStep step : body.steps) {
            if (step instanceof DraftStep.Emit emit && emit.stmt() instanceof EntryStmt.Write) {
                return emit;
            }
            String ring = Objects.requireNonNull(body.queue).ring().name();
            if (DraftStep.all(List.of(step)).stream()
                    .anyMatch(inner -> inner.appendsTo().equals(ring))) {
                return null;
            }
        }
        return null;
    }

    private void checkUses(BodyDraft body) {
        DraftStep.Emit first = firstWrite(body);
        for (DraftStep step : DraftStep.all(body.steps)) {
            if (!step.reads(HeldWord::isLate)) {
                continue;
            }
            if (Objects.requireNonNull(body.queue).ring().isPool()) {
                reporter.report(
                        QueueCode.BAD_POOL,
                        reporter.keyword(Objects.requireNonNull(body.queue.entry)),
                        "no word of a pool is held back until 'publish', so its entries cannot use 'alone'");
            } else if (step instanceof DraftStep.Emit emit && emit.stmt() instanceof EntryStmt.Write write) {
                checkFields(write, emit, first != null && first.node().equals(emit.node()));
            } else {
                report(reporter.span(step.site()), "in an entry, only the value of a field can use 'phase' or 'alone'");
            }
        }
    }

    private void checkFields(EntryStmt.Write write, DraftStep.Emit emit, boolean isFirst) {
        for (Stmt.Assignment assignment : write.assignments()) {
            if (!ExprTree.contains(assignment.value(), HeldWord::isLate)
                    && !ExprTree.contains(assignment.guard(), HeldWord::isLate)) {
                continue;
            }
            Field field = assignment.field();
            Span span = reporter.span(emit.sites().getOrDefault(field.path(), emit.node()));
            String uses = "'" + field.name() + "' uses 'phase' or 'alone', but ";
            if (!isFirst) {
                report(span, uses + "is not in the entry's first write, or that stands under a condition");
            } else if (!Fields.isLoadable(field)) {
                report(span, uses + "its word is not 1, 2, 4 or 8 bytes at a multiple of that size");
            } else if (word == null) {
                word = field;
            } else if (!Fields.isSameWord(word, field)) {
                report(span, uses + "lies in another word than '" + word.name() + "', which does too");
            } else if (ExprTree.contains(assignment.value(), HeldWord::isLate) && refusesLate(assignment.value())) {
                report(span, uses + "can refuse, and nothing can be refused at 'publish'");
            }
            if (isFirst && word != null) {
                layouts.add(write.layout().name());
            }
        }
    }

    static boolean refusesLate(Expr value) {
        return Exprs.canRefuse(value) && ExprTree.contains(value, Expr.Alone.class::isInstance);
    }

    private void checkStart(BodyDraft body) {
        DraftStep.Emit first = firstWrite(body);
        if (!layouts.isEmpty()
                && !body.hasGaps
                && !(first != null
                        && first.stmt() instanceof EntryStmt.Write write
                        && layouts.contains(write.layout().name()))) {
            EObject node =
                    first != null ? first.node() : Objects.requireNonNull(Objects.requireNonNull(body.queue).entry);
            report(
                    reporter.keyword(node),
                    "every request must start with '%s', whose word uses 'phase' or 'alone'"
                            .formatted(String.join("' or '", layouts)));
        }
    }

    private void report(Span span, String message) {
        reporter.report(QueueCode.BAD_PHASE, span, message, HELP);
    }
}
