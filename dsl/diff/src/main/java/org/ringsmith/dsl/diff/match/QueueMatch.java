package org.ringsmith.dsl.diff.match;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Two versions of a queue, with what became what. */
public final class QueueMatch {
    public final Queue before;
    public final Queue after;
    public final Pairing<WorkQueue.Entry> entries;
    public final Pairing<Action> actions;
    public final Pairing<Region> regions;
    public final Pairing<Ring> rings;
    public final Pairing<Variable> context;
    public final Pairing<Variable> results;
    /** Those of all kinds of request together, as a completion sees them. */
    public final Pairing<Variable> operands;

    QueueMatch(Queue before, Queue after) {
        this.before = before;
        this.after = after;
        entries = Pairing.byName(
                        entriesOf(before),
                        entriesOf(after),
                        entry -> entry.kind().name())
                .thenWhere((old, now) -> areOwnKinds(old, now) && Alike.equal(old.body(), now.body()));
        actions = Pairing.byName(before.actions(), after.actions(), Action::name)
                .thenBy(action -> List.of(
                        action.body().size(),
                        action.parameters().stream()
                                .map(parameter -> FieldText.type(parameter.type()))
                                .toList()));
        regions = Pairing.byName(before.regions(), after.regions(), Region::name)
                .thenBy(region -> List.of(region.kind(), region.layout().name()))
                .thenBy(Region::kind);
        Predicate<Ring> isMain = ring -> ring.equals(before.ring()) || ring.equals(after.ring());
        rings = Pairing.of(before.rings(), after.rings(), Ring::name)
                .thenBy(ring -> isMain.test(ring) ? "" : ring.name())
                .thenBy(isMain::test);
        context = pair(before.context(), after.context());
        results = Pairing.ofVariables(resultsOf(before), resultsOf(after));
        operands = Pairing.ofVariables(operandsOf(before), operandsOf(after));
    }

    /** For a queue that has no other version. */
    public static QueueMatch ofOne(Queue queue) {
        return new QueueMatch(queue, queue);
    }

    public Queue side(boolean isNew) {
        return isNew ? after : before;
    }

    /** The default of what one version calls a context value. */
    public @Nullable Expr fallback(boolean isNew, String value) {
        return side(isNew).context().values().stream()
                .filter(each -> each.name().equals(value))
                .findFirst()
                .map(Context.Value::fallback)
                .orElse(null);
    }

    /** The kinds of verbs keep their names, since the name is what they mean. */
    private static boolean areOwnKinds(WorkQueue.Entry old, WorkQueue.Entry now) {
        return !old.kind().builtIn() && !now.kind().builtIn();
    }

    public static Pairing<Variable> pair(Context before, Context after) {
        return Pairing.ofVariables(valuesOf(before), valuesOf(after));
    }

    private static List<Variable> valuesOf(Context context) {
        return context.values().stream()
                .map(value -> new Variable(value.name(), value.type(), value.since(), BigInteger.ZERO, value.origin()))
                .toList();
    }

    private static List<WorkQueue.Entry> entriesOf(Queue queue) {
        return queue instanceof WorkQueue work ? work.entries() : List.of();
    }

    private static List<Variable> resultsOf(Queue queue) {
        return queue instanceof CompletionQueue completions
                ? completions.result().members()
                : List.of();
    }

    private static List<Variable> operandsOf(Queue queue) {
        Map<String, Variable> operands = new LinkedHashMap<>();
        if (queue instanceof WorkQueue work) {
            List<Requests.Kind> kinds = work.requests().kinds();
            kinds.forEach(kind -> kind.operands()
                    .forEach(operand -> operands.merge(
                            operand.name(),
                            operand,
                            (known, next) -> retyped(known, either(known.type(), next.type())))));
            // It is 0 for a kind that lacks it.
            operands.replaceAll((name, operand) -> operand.type() instanceof ValueType.Int
                            && !kinds.stream()
                                    .allMatch(kind -> kind.operands().stream()
                                            .anyMatch(each -> each.name().equals(name)))
                    ? retyped(operand, either(operand.type(), new ValueType.Int(Range.of(0, 0))))
                    : operand);
            operands.putIfAbsent("kind", new Variable("kind", new ValueType.Kind(work.requests()), Origin.NONE));
        }
        return List.copyOf(operands.values());
    }

    private static ValueType either(ValueType a, ValueType b) {
        if (a instanceof ValueType.Payload one && b instanceof ValueType.Payload other) {
            return new ValueType.Payload(
                    one.mayBeInline() || other.mayBeInline(), one.mayBeBuffers() || other.mayBeBuffers());
        }
        return a.equals(b) || a instanceof ValueType.IntList
                ? a
                : new ValueType.Int(a.range().union(b.range()));
    }

    private static Variable retyped(Variable variable, ValueType type) {
        return new Variable(variable.name(), type, variable.since(), variable.fallback(), variable.origin());
    }
}
