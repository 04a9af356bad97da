package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.I64;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.Publishing;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.Reads;
import org.ringsmith.generator.lower.state.RingMath;
import org.ringsmith.generator.lower.state.Words;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.Unit;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.Word;

/** The slots of a completion queue: where an entry lies, whether it is new, and what the host itself stores there. */
final class Slots {
    /** The number of the ring, for a queue that has only one. */
    static final Val ONLY_RING = Val.number(0);

    private final QueueState state;
    private final CompletionQueue queue;
    private final RingMath ring;
    private final CompletionPlan plan;
    private final @Nullable WorkState lender;
    private final Map<Unit, Routine> borrowedLoads = new HashMap<>();

    /** An index of the ring with that number. */
    record Place(Val ring, Val index) {
        Place following() {
            return new Place(ring, index.plus(1));
        }
    }

    /** {@code lender} is the work queue whose slots it reads, if it has none of its own. */
    Slots(QueueState state, CompletionPlan plan, @Nullable WorkState lender) {
        this.state = state;
        this.queue = (CompletionQueue) state.queue();
        this.ring = state.ring();
        this.plan = plan;
        this.lender = lender;
    }

    QueueState state() {
        return state;
    }

    /** The number of the slot, counted through all the rings. */
    Val number(Place place) {
        Val slot = ring.slot(place.index());
        return place.ring().equals(ONLY_RING)
                ? slot
                : place.ring().with(Sign.MULTIPLY, ring.lastSlot().plus(1)).plus(slot);
    }

    Val start(Place place) {
        return ring.offset(number(place));
    }

    /** Where the entry's layout starts. */
    Val offset(Place place) {
        return ring.entry(start(place));
    }

    Val.Bytes bytes() {
        return (Val.Bytes) (lender == null ? ring : lender.ring()).bytes();
    }

    EntryWords entryAt(Place place, Block body) {
        return new EntryWords(this, place, body.let("at", offset(place)));
    }

    /** A word of the layout at the offset {@code start}. */
    Val load(Unit unit, Val start, int window) {
        WorkState work = lender;
        if (work == null) {
            return Reads.load(unit, ring.memory(), start, window);
        }
        Routine load = borrowedLoads.computeIfAbsent(unit, unused -> addLoad(work.state(), unit, window));
        return new Val.Call(work.via(), load, List.of(start));
    }

    /** Only a queue's own routines reach its ring. */
    private static Routine addLoad(QueueState work, Unit unit, int window) {
        Val.Var start = new Val.Var("start", I64);
        Val word = Reads.load(unit, work.ring().memory(), start, window);
        Routine load = new Routine("completion_word_at_" + unit.byteOffset(), Routine.Role.PEER, word.type());
        load.parameters().add(new Routine.Parameter(start, ""));
        load.body().give(word);
        return work.add(load);
    }

    /** What the ring says of an entry that starts at {@code index} and ends before {@code next}. */
    Values.Leaves position(Val index, Val next) {
        Expr span = Geometry.value(queue.ring(), Expr.Property.SPAN);
        return Values.Leaves.of(queue.extension() == null ? Map.of() : Map.of(span, next.minus(index)))
                .or(ring.position(index, next, () -> Val.number(queue.entry().byteSize())));
    }

    /** Leaves unless the entry's first slot is new. The fence also keeps a spinning caller from caching the word. */
    void requireReady(EntryWords entry, Block body, Op leave) {
        requireReady(entry, queue.when(), body, leave);
    }

    /** Leaves unless the second slot, if the entry has one, is new too; and then runs {@code whole} on its words. */
    void requireSecond(EntryWords entry, Block body, Op leave, BiConsumer<EntryWords, Block> whole) {
        CompletionQueue.Extension extension = queue.extension();
        if (extension == null) {
            return;
        }
        Values values = entry.values();
        body.when(values.bool(values.simplify(extension.present())), then -> {
            EntryWords second = entry.secondSlot(then);
            Expr when = extension.when() == null
                    ? null
                    : ExprTree.rewrite(
                            extension.when(),
                            part -> part instanceof Expr.ReadExtension read ? new Expr.Read(read.field()) : part);
            requireReady(second, when, then, leave);
            whole.accept(second, then);
        });
    }

    private void requireReady(EntryWords entry, @Nullable Expr when, Block body, Op leave) {
        Ring.Index head = queue.ring().deviceIndex();
        if (head != null) {
            Val index = entry.index();
            Val available = state.variable(
                    "available", I64, Field.Writer.POLLER, "The index up to which entries are known to be new.");
            Val caughtUp = index.with(Sign.EQUAL, available);
            Val told = Publishing.deviceIndex(state, head);
            Val reached = head.counts()
                    ? RingMath.reachCount(index, told, head.field().bits())
                    : ring.reach(index, told);
            body.when(
                    caughtUp,
                    then -> then.set(available, reached)
                            .add(Op.Fence.FROM_DEVICE)
                            .when(caughtUp, leave));
        }
        if (when != null) {
            Expr ready = Simplifier.simplify(when, plan.ranges());
            entry.loadFirst(ready, body);
            body.add(Op.Fence.FROM_DEVICE).when(entry.values().bool(Exprs.not(ready)), leave);
        }
    }

    /** Stores the word that hands a slot back to the device. */
    void release(Place place, Block body) {
        Words words = new Words(state, state.values(Values.Leaves.NONE));
        int start = queue.release().getFirst().field().wordOffset();
        int size = queue.release().getFirst().field().wordSize();
        for (Word word : words.plan(queue.release()).words(start, start + size, size)) {
            Val base = offset(place).plus(word.byteOffset());
            words.store(body, Words.address(ring.memory(), base, word.byteSize(), word), word);
        }
    }

    void blank() {
        if (queue.blank().isEmpty()) {
            return;
        }
        Values values = state.values(Values.Leaves.NONE);
        Words words = new Words(state, values);
        int window = Geometry.window(queue, queue.entry());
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
