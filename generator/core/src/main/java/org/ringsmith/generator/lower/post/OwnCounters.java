package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I64;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;

/** The counters that a description declares. Each has its value now, and the one that an abort goes back to. */
record OwnCounters(QueueState state, WorkQueue queue) {
    OwnCounters(WorkState work) {
        this(work.state(), work.queue());
    }

    private Val field(WorkQueue.Counter counter, boolean published) {
        String name = (published ? "published_" : "counter_") + counter.name();
        String doc = published
                ? "The same, as it was before this batch."
                : counter.origin().doc();
        return state.field(
                counter.value(published),
                () -> new Field(name, I64, Field.Writer.POSTER, state.ofContext(counter.start()), doc));
    }

    @Nullable
    Val leaf(Expr expr, Values values) {
        return expr instanceof Expr.CounterValue value
                ? field(queue.counter(value.counter()), value.published())
                : null;
    }

    /** Moves the counters past a request that has been accepted. */
    void advance(List<EntryStmt> entry, Values values, Block body) {
        for (EntryStmt stmt : entry) {
            if (stmt instanceof EntryStmt.Advance(String counter, Expr value)) {
                body.set(field(queue.counter(counter), false), values.simplest(value));
            }
        }
    }

    /** Ends a batch, and returns what {@code publish} still reads of the one before. */
    Values.Leaves publish(Block body) {
        Map<Expr, Val> before = new HashMap<>();
        for (WorkQueue.Counter counter : queue.counters()) {
            if (ExprTree.parts(queue.publish()).anyMatch(counter.value(true)::equals)) {
                before.put(counter.value(true), body.let(counter.name() + "_before", field(counter, true)));
            }
            Val now = field(counter, false);
            body.set(field(counter, true), now);
        }
        return Values.Leaves.of(before);
    }

    void rollBack(Block body) {
        queue.counters().forEach(counter -> body.set(field(counter, false), field(counter, true)));
    }

    /** Lets the device's side set each counter, and read it after a request. */
    void seek(Routine seek) {
        for (WorkQueue.Counter counter : queue.counters()) {
            Val value = seek.addParameter(counter.name(), I64);
            seek.body().set(field(counter, false), value).set(field(counter, true), value);
            state.add(new Routine("counted_" + counter.name(), Routine.Role.SEEK, I64))
                    .body()
                    .give(field(counter, false));
        }
    }
}
