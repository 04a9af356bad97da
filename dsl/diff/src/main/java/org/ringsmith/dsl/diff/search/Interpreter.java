package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;

/** Runs one version of a queue's statements on a sample. */
public final class Interpreter {
    private final Trial trial;
    private final Queue queue;
    private final Valuation values;
    private final Outcome outcome = new Outcome();
    /** The inputs of the conditions that hold here. */
    private final List<Map.Entry<Expr, BigInteger>> path = new ArrayList<>();

    public Interpreter(Trial trial, boolean isNew) {
        this.trial = trial;
        queue = isNew ? trial.queue().after : trial.queue().before;
        values = new Valuation(trial, isNew);
    }

    Queue queue() {
        return queue;
    }

    /** Does the steps, which may be refused. */
    public Outcome run(Consumer<Interpreter> steps) {
        try {
            steps.accept(this);
        } catch (Refusal refusal) {
            outcome.refusal = refusal;
        }
        path.addAll(values.readings);
        outcome.lastInputs = path;
        outcome.lookups = values.steering.lookups;
        outcome.hasNewCode = values.inputs.hasNewCode();
        return outcome;
    }

    /** The checks that creating the queue makes. */
    public void create() {
        for (Context.Value value : queue.context().values()) {
            evaluate(new Expr.Named(
                    Expr.Source.CONTEXT, value.name(), value.type().range()));
        }
        for (Context.Rule rule : queue.context().rules()) {
            require(rule.condition(), rule.text());
        }
        for (Ring ring : QueueMatch.ringsOf(queue)) {
            BigInteger depth = evaluate(ring.depth()).number();
            boolean unused = depth.signum() == 0 && !ring.equals(queue.ring());
            if ((!unused && depth.bitCount() != 1)
                    || evaluate(ring.slotSize()).number().bitCount() != 1) {
                throw Refusal.explained();
            }
        }
    }

    public void note(String fact, @Nullable Expr expr) {
        if (expr != null) {
            outcome.facts.put(fact, evaluate(expr));
        }
    }

    public void noteRings() {
        for (Ring ring : QueueMatch.ringsOf(queue)) {
            String name = oldRing(ring.name());
            note(name + ".depth", ring.depth());
            note(name + ".slot_size", ring.slotSize());
            note(name + ".max_entries", ring.maxEntries());
        }
    }

    /** Fields may hold the entry's size, so that is found first. */
    public void post(List<EntryStmt> body) {
        List<Ring> rings = QueueMatch.ringsOf(queue);
        rings.forEach(ring -> values.sizes.put(ring.name(), 0L));
        measure(body, queue.ring().name());
        execute(body);
        for (Ring ring : rings) {
            BigInteger span = values.span(ring);
            if (span.intValue() > ring.maxSpan()) {
                throw Refusal.because("the entry takes more than " + ring.maxSpan() + " slots of " + ring.name());
            }
            outcome.spans.put(oldRing(ring.name()), span);
        }
    }

    private void measure(List<EntryStmt> body, String ring) {
        for (EntryStmt stmt : body) {
            switch (stmt) {
                case EntryStmt.If branch ->
                    measure(values.holds(branch.condition()) ? branch.then() : branch.otherwise(), ring);
                case Stmt.Require(Expr condition)
                when !ExprTree.contains(condition, Expr.RingValue.class::isInstance) -> require(condition, "");
                case EntryStmt.Write write ->
                    values.sizes.merge(ring, (long) write.layout().byteSize(), Long::sum);
                case EntryStmt.Copy copy ->
                    values.sizes.merge(ring, (long) values.items(copy.bytes()).size(), Long::sum);
                case EntryStmt.For loop ->
                    values.forEach(loop.variable(), values.items(loop.items()), item -> measure(loop.body(), ring));
                case EntryStmt.Into into -> measure(into.body(), into.ring());
                case Stmt.Require needsTheSize -> {}
                case EntryStmt.LeaveRest leave -> {}
            }
        }
    }

    public void execute(List<? extends Stmt> body) {
        execute(body, queue.ring().name());
    }

    private void execute(List<? extends Stmt> body, String ring) {
        for (Stmt stmt : body) {
            switch (stmt) {
                case Stmt.If<?> branch -> branch(branch, ring);
                case Stmt.Require require -> require(require.condition(), "");
                case EntryStmt.Write write -> {
                    Layout layout = write.layout();
                    outcome.writes.add(new Outcome.Write(
                            oldRing(ring),
                            true,
                            0,
                            layout.byteSize(),
                            layout,
                            assign(write.assignments()),
                            0,
                            layout.name()));
                }
                case EntryStmt.Copy copy -> copy(copy.bytes(), ring);
                case EntryStmt.For loop ->
                    values.forEach(loop.variable(), loopItems(loop.items()), item -> execute(loop.body(), ring));
                case EntryStmt.Into into -> execute(into.body(), into.ring());
                case EntryStmt.LeaveRest rest -> outcome.leavesRest = true;
                case PublishStmt.Store store -> {
                    Region region = store.region();
                    outcome.writes.add(new Outcome.Write(
                            oldRegion(region),
                            false,
                            store.byteOffset(),
                            store.byteSize(),
                            region.layout(),
                            assign(store.assignments()),
                            0,
                            region.name()));
                }
                case PublishStmt.CopyFirst copy -> {
                    String text = FieldText.bytes(copy.byteSize()) + " of the entry to "
                            + copy.region().name();
                    outcome.writes.add(new Outcome.Write(
                            oldRegion(copy.region()), false, 0, copy.byteSize(), null, Map.of(), 0, text));
                }
                case CompletionStmt.Ends ends -> ends(ends);
                case CompletionStmt.SetTail tail -> note("tail", tail.slot());
                case CompletionStmt.SetResult result -> {
                    Outcome.Value value = evaluate(result.value());
                    values.results.put(result.member(), value.number());
                    outcome.results.put(result.member(), value);
                }
            }
        }
    }

    private void branch(Stmt.If<?> branch, String ring) {
        int depth = path.size();
        values.readings.clear();
        boolean holds = values.holds(branch.condition());
        path.addAll(values.readings);
        execute(holds ? branch.then() : branch.otherwise(), ring);
        path.subList(depth, path.size()).clear();
    }

    private void require(Expr condition, String text) {
        values.readings.clear();
        if (!values.holds(condition)) {
            String rule = text.isEmpty() ? ExprText.of(condition) : text;
            throw Refusal.because(Exprs.is(condition, 0) ? "that case is marked invalid" : "it requires " + rule);
        }
    }

    /** Lists are tried at the lengths where {@code take} and {@code skip} begin to matter. */
    private List<Valuation.Item> loopItems(Items items) {
        List<Valuation.Item> list = values.items(items);
        if (items instanceof Items.Take take) {
            values.steering.aim(new Expr.Count(take.source()), BigInteger.valueOf(take.count() + 1L));
        } else if (items instanceof Items.Skip skip) {
            values.steering.aim(new Expr.Count(skip.source()), BigInteger.valueOf(skip.count() + 1L));
        }
        return list;
    }

    private void copy(Items bytes, String ring) {
        List<Valuation.Item> items = loopItems(bytes);
        if (!items.isEmpty()) {
            String payload =
                    values.inputs.oldName(trial.arguments(), bytes.root().variable());
            int copied = 31 * payload.hashCode() + items.getFirst().index();
            outcome.writes.add(new Outcome.Write(
                    oldRing(ring), true, 0, items.size(), null, Map.of(), copied, ExprText.of(bytes)));
        }
    }

    private void ends(CompletionStmt.Ends ends) {
        values.inputs.end(ends.queue());
        String ended = values.inputs.oldName(trial.device().queues, ends.queue());
        String how = ends.mode().name().toLowerCase(Locale.ROOT);
        note("ends", new Expr.Literal(BigInteger.valueOf((ended + " " + how).hashCode()), ends.queue() + " " + how));
        note("ends.key", ends.key());
        note("ends.position", ends.position());
    }

    private Map<String, Outcome.Assigned> assign(List<Stmt.Assignment> assignments) {
        Map<String, Outcome.Assigned> fields = new LinkedHashMap<>();
        for (Stmt.Assignment assignment : assignments) {
            if (Exprs.is(assignment.guard(), 1) || values.holds(assignment.guard())) {
                Field field = assignment.field();
                fields.put(field.path(), new Outcome.Assigned(field, evaluate(assignment.value())));
            }
        }
        return fields;
    }

    private Outcome.Value evaluate(Expr expr) {
        values.readings.clear();
        BigInteger number = values.value(expr);
        List<Map.Entry<Expr, BigInteger>> inputs = new ArrayList<>(values.readings);
        inputs.addAll(path.reversed());
        return new Outcome.Value(number, expr, inputs);
    }

    private String oldRing(String ring) {
        return values.inputs.oldName(trial.queue().rings, ring);
    }

    private String oldRegion(Region region) {
        return values.inputs.oldName(trial.queue().regions, region.name());
    }
}
