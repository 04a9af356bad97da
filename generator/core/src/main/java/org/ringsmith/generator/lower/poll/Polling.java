package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.DirectRoutines;
import org.ringsmith.generator.lower.state.Publishing;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.RingMath;
import org.ringsmith.generator.lower.state.Words;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.Word;

/** Lowers a completion queue: moving along its ring, and telling the device. */
public final class Polling {
    private final QueueState state;
    private final CompletionQueue queue;
    private final CompletionPlan plan;
    private final RingMath ring;
    private final Val.Get next;
    private final Val current;
    private final Retiring retiring;
    private final Flushing flushing;
    private final Serving serving;
    private final Delivering delivering;
    private final DirectRoutines direct;

    public Polling(QueueState state, CompletionPlan plan, Map<String, WorkState> work) {
        this.state = state;
        this.queue = (CompletionQueue) state.queue();
        this.plan = plan;
        this.ring = state.ring();
        this.direct = new DirectRoutines(state);
        Publishing.declare(state);
        this.next = variable("next", "The index of the next entry. Indices never wrap.");
        this.current = next.minus(Val.number(1));
        List<WorkState> served = work.values().stream()
                .filter(each -> each.ledger()
                        .ender()
                        .filter(ender -> ender.name().equals(queue.name()))
                        .isPresent())
                .toList();
        this.flushing = new Flushing(state, served);
        this.serving = new Serving(state, served);
        this.delivering = new Delivering(state);
        this.retiring = new Retiring(state, plan, served, flushing, serving, delivering);
        state.learn(serving::leaf);
    }

    public void lower() {

        state.struct().counters().add(next.field());
        state.struct().setCurrent(new Struct.Current(current, ring.memory(), offset(current)));
        EntryWords kept = new EntryWords(state, current, offset(current));
        addNext(kept);
        UsualPolling usual = new UsualPolling(state, direct, plan, kept, retiring);
        usual.addNext((mayClose, body) -> startUsual(usual, kept, mayClose, body), this::consume);
        new Accessors(state, plan, flushing, delivering, kept, retiring::shown, usual).add();
        Publishing publishing = new Publishing(state, kept.position(next));
        addPublish(publishing);
        publishing.addActions();
        if (plan.key() != null) {
            addRemove(plan.key());
        }
        retiring.addJoins();
        serving.addJoins();
        flushing.addRoutines();
        if (queue.result().builtIn()) {
            state.add(new Routine("step_back", Routine.Role.HELPER, VOID))
                    .described(
                            "Has the next poll meet a malformed entry again, so that the good ones before it go out first.")
                    .body()
                    .set(next, current);
        }
        blank();
        direct.repeatStoringRoutines();
    }

    private Val.Get variable(String name, String doc) {
        return state.variable(name, I64, Field.Writer.POLLER, doc);
    }

    private Val offset(Val index) {
        return ring.entry(ring.offset(ring.slot(index)));
    }

    private Val dropUntil() {
        return variable("drop_until", "Before this index, `dropped` marks the slots of removed queues.");
    }

    private Val dropped() {
        return state.container("dropped", Basic.SLOT_SET);
    }

    private Val isDropped(Val index, Val slot) {
        return index.with(Sign.LESS, dropUntil()).with(Sign.BOTH, Service.IS_DROPPED.give(BOOL, dropped(), slot));
    }

    private void addNext(EntryWords kept) {
        Block body = state.add(new Routine("next", Routine.Role.NEXT, BOOL).standard())
                .body();
        Op whenDry = new Op.Return(flushing.begin(body));
        body.repeatWhile(TRUE, each -> {
            Val index = each.let("index", next);
            EntryWords entry = entryAt(index, each);
            requireReady(entry, index, each, whenDry);
            entry.copyTo(kept, plan, each);
            consume(index, each);
            if (plan.key() != null) {
                each.when(isDropped(index, ring.slot(index).asInt()), Op.Jump.CONTINUE);
            }
            Val accepted = retiring.addAccept(kept).call();
            if (accepted.type() == BOOL) {
                each.when(accepted, new Op.Return(TRUE));
            } else {
                each.run(accepted).give(TRUE);
            }
        });
    }

    private void consume(Val index, Block body) {
        flushing.end(body.set(next, index.plus(1)));
    }

    private Val startUsual(UsualPolling usual, EntryWords kept, boolean mayClose, Block body) {
        Val index = body.let("index", next);
        EntryWords entry = entryAt(index, body);
        Stream<Val> closed = mayClose ? Stream.of(direct.closed()) : Stream.empty();
        Val whenDry = any(Stream.concat(closed, flushing.anyFailed().stream()))
                .map(test -> test.with(Sign.BOTH, usual.handOver()))
                .orElse(FALSE);
        requireReady(entry, index, body, new Op.Return(whenDry));
        body.add(new Op.Group("keep_words", Block.of(words -> entry.copyTo(kept, plan, words))));
        List<Val> unusual = new ArrayList<>();
        if (mayClose) {
            body.note("Tested after the loads, which find zeros if closing overtakes them.")
                    .add(Op.Fence.FROM_THREAD);
            unusual.add(direct.closed());
        }
        if (plan.key() != null) {
            unusual.add(index.with(Sign.LESS, dropUntil()));
        }
        any(unusual.stream()).ifPresent(test -> body.when(test, new Op.Return(usual.handOver())));
        return index;
    }

    private static Optional<Val> any(Stream<Val> truths) {
        return truths.reduce((all, one) -> all.with(Sign.EITHER, one));
    }

    /** Leaves unless the entry is new. The fence also keeps a spinning caller from caching the word. */
    private void requireReady(EntryWords entry, Val index, Block body, Op leave) {
        Ring.Index head = queue.ring().deviceIndex();
        if (head != null) {
            Val available = variable("available", "The index up to which entries are known to be new.");
            Val caughtUp = index.with(Sign.EQUAL, available);
            body.when(
                    caughtUp,
                    then -> then.set(available, ring.reach(index, Publishing.deviceIndex(state, head)))
                            .add(Op.Fence.FROM_DEVICE)
                            .when(caughtUp, leave));
        }
        if (queue.when() != null) {
            Expr ready = Simplifier.simplify(queue.when(), plan.ranges());
            entry.loadFirst(ready, body);
            body.add(Op.Fence.FROM_DEVICE).when(entry.values().bool(Exprs.not(ready)), leave);
        }
    }

    private void addPublish(Publishing publishing) {
        Block body = state.add(new Routine("publish", Routine.Role.PUBLISH, VOID).standard())
                .body();
        if (queue.publish().isEmpty()) {
            body.note("Polling tells this device nothing.");
            return;
        }
        Val published = variable("published", "The index up to which the device has been told.");
        body.when(published.with(Sign.EQUAL, next), Op.Jump.RETURN).set(published, next);
        publishing.publish(body, true);
    }

    private void addRemove(Expr key) {
        Routine remove = state.add(new Routine("remove", Routine.Role.REMOVE, VOID))
                .exclusive()
                .described("""
                        Takes a work queue off this queue, once the device has stopped it, and drops its completions
                        that are still in the ring. Call this from the thread that polls.""");
        if (queue.result().builtIn()) {
            remove.standard();
        }
        Val number = remove.addParameter("number", I32, "the work queue's key");
        retiring.detach(remove.body(), number);
        remove.body()
                .count(
                        "index",
                        next,
                        index -> index.with(Sign.LESS_EQUAL, next.plus(ring.lastSlot())),
                        index -> index.plus(1),
                        (index, each) -> {
                            EntryWords entry = entryAt(index, each);
                            requireReady(entry, index, each, Op.Jump.BREAK);
                            Val slot = each.let("slot", ring.slot(index).asInt());
                            Val earlier = each.let("earlier", isDropped(index, slot));
                            Val named = entry.values().number(key).asInt().with(Sign.EQUAL, number);
                            retiring.addReclaim(this::entryAt)
                                    .ifPresent(reclaim -> each.when(
                                            named.with(Sign.BOTH, new Val.Not(earlier)),
                                            new Op.Do(reclaim.call(index))));
                            each.add(Service.SET_DROPPED.run(dropped(), slot, earlier.with(Sign.EITHER, named)));
                            each.set(dropUntil(), dropUntil().with(Sign.MAX, index.plus(1)));
                        });
        serving.detach(remove.body(), number);
    }

    private EntryWords entryAt(Val index, Block body) {
        return new EntryWords(state, index, body.let("at", offset(index)));
    }

    private void blank() {
        if (queue.blank().isEmpty()) {
            return;
        }
        Values values = state.values(Values.Leaves.NONE);
        Words words = new Words(state, values);
        int window = Geometry.window(queue);
        state.struct()
                .creation()
                .note("Zeroed memory would pass for new entries.")
                .count(
                        "at",
                        Val.number(0).asLong(),
                        at -> at.with(Sign.LESS, new Val.Size(ring.memory())),
                        at -> at.plus(values.number(queue.ring().slotSize())),
                        (at, each) -> {
                            for (Word word : words.plan(queue.blank())
                                    .words(0, queue.entry().byteSize(), window)) {
                                Val base = ring.entry(at).plus(word.byteOffset() / window * (long) window);
                                words.store(each, Words.address(ring.memory(), base, window, word), word);
                            }
                        });
    }
}
