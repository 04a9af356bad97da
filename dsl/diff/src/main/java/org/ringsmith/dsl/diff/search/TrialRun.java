package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.run.Interpreter;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** Runs one version of a queue's statements on a sample. */
public final class TrialRun extends Interpreter<TrialValues> {
    private final Trial trial;
    private final Queue queue;
    private final Outcome outcome = new Outcome();
    /** The inputs of the conditions that hold here. */
    private final List<Map.Entry<Expr, BigInteger>> path = new ArrayList<>();

    public TrialRun(Trial trial, boolean isNew) {
        super(new TrialValues(trial, isNew));
        this.trial = trial;
        queue = values.queue();
    }

    /** Does the steps, which may be refused. */
    public Outcome run(Consumer<TrialRun> steps) {
        try {
            steps.accept(this);
        } catch (Refusal refusal) {
            outcome.refusal = refusal;
        } catch (Refused refused) {
            outcome.refusal = Refusal.because(refused.reason());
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
        for (Ring ring : queue.rings()) {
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
        for (Ring ring : queue.rings()) {
            String name = oldRing(ring.name());
            note(name + ".depth", ring.depth());
            note(name + ".slot_size", ring.slotSize());
            note(name + ".max_entries", ring.maxEntries());
        }
    }

    @Override
    public void post(List<EntryStmt> body) {
        super.post(body);
        queue.rings().forEach(ring -> outcome.spans.put(oldRing(ring.name()), values.span(ring)));
    }

    @Override
    protected void visit(Stmt stmt, Runnable work) {
        int depth = path.size();
        work.run();
        path.subList(depth, path.size()).clear();
    }

    @Override
    protected boolean decide(Expr condition) {
        values.readings.clear();
        boolean holds = values.holds(condition);
        path.addAll(values.readings);
        return holds;
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        Layout layout = write.layout();
        outcome.writes.add(new Outcome.Write(
                oldRing(ring), true, 0, layout.byteSize(), layout, assign(write.assignments()), 0, layout.name()));
    }

    @Override
    protected void align(EntryStmt.Align align, String ring) {
        throw new UnsupportedOperationException("align");
    }

    @Override
    protected void leaveRest() {
        outcome.leavesRest = true;
    }

    @Override
    protected void store(PublishStmt.Store store) {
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

    @Override
    protected void copyFirst(PublishStmt.CopyFirst copy) {
        String text = FieldText.bytes(copy.byteSize()) + " of the entry to "
                + copy.region().name();
        outcome.writes.add(
                new Outcome.Write(oldRegion(copy.region()), false, 0, copy.byteSize(), null, Map.of(), 0, text));
    }

    @Override
    protected void copyEntry(PublishStmt.CopyEntry copy) {
        Ring ring = values.queue().ring();
        int size = values.span(ring).multiply(values.value(ring.slotSize())).intValue();
        copyFirst(new PublishStmt.CopyFirst(size, copy.region()));
    }

    @Override
    protected void deliver(CompletionStmt.Deliver deliver) {
        note("offset of the data in the " + deliver.from(), deliver.offset());
        note("length of the data", deliver.length());
    }

    @Override
    protected void setTail(CompletionStmt.SetTail tail) {
        note("tail", tail.slot());
    }

    @Override
    protected void setResult(CompletionStmt.SetResult result) {
        Outcome.Value value = evaluate(result.value());
        values.results.put(result.member(), value.number());
        outcome.results.put(result.member(), value);
    }

    @Override
    protected void require(Stmt.Require require) {
        require(require.condition(), "");
    }

    private void require(Expr condition, String text) {
        values.readings.clear();
        if (!values.holds(condition)) {
            String rule = text.isEmpty() ? ExprText.of(condition) : text;
            throw Refusal.because(Exprs.is(condition, 0) ? "that case is marked invalid" : "it requires " + rule);
        }
    }

    /** Lists are tried at the lengths where {@code take} and {@code skip} begin to matter. */
    @Override
    protected List<Valuation.Item> items(Items items) {
        List<Valuation.Item> list = values.items(items);
        if (items instanceof Items.Take take) {
            values.steering.aim(new Expr.Count(take.source()), BigInteger.valueOf(take.count() + 1L));
        } else if (items instanceof Items.Skip skip) {
            values.steering.aim(new Expr.Count(skip.source()), BigInteger.valueOf(skip.count() + 1L));
        }
        return list;
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        Items bytes = copy.bytes();
        List<Valuation.Item> items = items(bytes);
        if (!items.isEmpty()) {
            String payload =
                    values.inputs.oldName(trial.arguments(), bytes.root().variable());
            int copied = 31 * payload.hashCode() + items.getFirst().index();
            outcome.writes.add(new Outcome.Write(
                    oldRing(ring), true, 0, items.size(), null, Map.of(), copied, ExprText.of(bytes)));
        }
    }

    @Override
    protected void ends(CompletionStmt.Ends ends) {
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
            if (isChosen(assignment)) {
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
