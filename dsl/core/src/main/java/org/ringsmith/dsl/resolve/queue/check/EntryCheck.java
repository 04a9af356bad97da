package org.ringsmith.dsl.resolve.queue.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** Checks that the entries of one kind of request say to the device what the description means them to. */
public final class EntryCheck {
    /** A value of a field, and where it is assigned. */
    private record Written(Field field, Expr value, EObject site) {}

    private final BodyDraft body;
    private final QueueParts queue;
    private final List<DraftStep> steps;
    private final List<Written> written = new ArrayList<>();

    private EntryCheck(BodyDraft body, QueueParts queue) {
        this.body = body;
        this.queue = queue;
        this.steps = DraftStep.all(body.steps);
        for (DraftStep step : steps) {
            if (step instanceof DraftStep.Emit emit && emit.stmt() instanceof EntryStmt.Write write) {
                write.assignments()
                        .forEach(each -> written.add(new Written(
                                each.field(),
                                each.value(),
                                emit.sites().getOrDefault(each.field().path(), emit.node()))));
            }
        }
    }

    public static void check(BodyDraft body, QueueParts queue) {
        EntryCheck check = new EntryCheck(body, queue);
        check.checkFirstLap();
        check.checkTag();
        check.checkCounts();
    }

    private List<Written> reading(Predicate<Expr> test) {
        return written.stream()
                .filter(each -> ExprTree.contains(each.value(), test))
                .toList();
    }

    private void checkFirstLap() {
        List<Written> owners = reading(Laps::isLap);
        queue.writesPhase |= !owners.isEmpty();
        Expr allZero = owners.stream().map(EntryCheck::isZeroOnFirstLap).reduce(Expr.TRUE, Exprs::and);
        if (!owners.isEmpty()
                && !queue.ring().combining()
                && Probes.ofContext(queue, List.of(allZero)).cases().stream()
                        .anyMatch(context -> body.facts.isTrue(context.fold(allZero)))) {
            report(
                    QueueCode.ZEROED_LOOKS_VALID,
                    owners.getFirst(),
                    "'%s' is zero on the first lap, so every slot of a new ring looks valid",
                    "see whether the phase starts at 1; if the device reads only up to the doorbell, allow this");
        }
    }

    private static Expr isZeroOnFirstLap(Written owner) {
        return Exprs.binary(Operator.EQUAL, Laps.on(0, owner.value()), Fields.valueOf(owner.field(), 0));
    }

    private void checkTag() {
        List<Written> tags =
                reading(part -> part instanceof Expr.RingValue value && value.property() == Expr.Property.TAG);
        if (!tags.isEmpty() && tags.stream().noneMatch(tag -> tag.value() instanceof Expr.RingValue)) {
            new Positions(queue, tags.stream().map(Written::value).toList())
                    .clash()
                    .ifPresent(clash -> report(
                            QueueCode.KEY_TOO_NARROW,
                            tags.getFirst(),
                            "'%s' is the same for the tags at " + clash,
                            "write the whole tag, or a completion can end the wrong request"));
        }
    }

    /** A count of a list should have the filters of a loop over it. */
    private void checkCounts() {
        Map<Items, Set<List<Expr>>> loops = new HashMap<>();
        for (DraftStep step : steps) {
            if (step instanceof DraftStep.Loop loop && writes(loop)) {
                loops.computeIfAbsent(loop.items().root(), root -> new HashSet<>())
                        .add(loop.expressions());
            }
        }
        loops.forEach((root, filters) -> {
            Predicate<Expr> counts = part ->
                    part instanceof Expr.Count count && count.items().root().equals(root);
            List<Written> counters = reading(counts);
            if (!counters.isEmpty()
                    && reading(counts.and(count -> filters.contains(ExprTree.children(count))))
                            .isEmpty()) {
                report(
                        QueueCode.COUNT_MISMATCH,
                        counters.getFirst(),
                        "'%s' counts other items than the loop writes, as their 'where' differs",
                        "count the list that the loop goes over");
            }
        });
    }

    private static boolean writes(DraftStep.Loop loop) {
        return loop.body().stream().anyMatch(step -> !step.appendsTo().isEmpty());
    }

    private void report(Code code, Written at, String message, String help) {
        body.held.add(Finding.of(
                        code,
                        body.reporter.span(at.site()),
                        message.formatted(at.field().name()))
                .withHelp(help));
    }
}
