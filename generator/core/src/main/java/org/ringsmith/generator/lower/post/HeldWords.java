package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.RingMath;
import org.ringsmith.generator.lower.state.Words;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.Unit;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.OwnerBits;
import org.ringsmith.generator.plan.queue.Step;

/**
 * The word of each entry that has the owner bit. A device may run ahead of its doorbell and trust that bit, so the word
 * waits in the host's memory until the entry is published, and an abort need not take it back.
 */
final class HeldWords {

    private final QueueState state;
    private final Batching batching;
    private final RingMath ring;
    private final boolean spansSlots;

    /** Present if the later slots of an entry tell the lap too, and so could pass for entries once it is gone. */
    private final Optional<OwnerBits> inLaterSlots;

    /** What keeps a word until it is published. */
    @FunctionalInterface
    interface Keeper {
        void keep(Step.Hold hold, Values values, Block body);
    }

    HeldWords(WorkState work, Batching batching) {

        this.state = work.state();
        this.batching = batching;
        this.ring = work.ring();
        this.spansSlots = work.ledger().spansSlots();
        this.inLaterSlots = spansSlots ? OwnerBits.of(work.queue()).filter(OwnerBits::inOtherWords) : Optional.empty();
    }

    private Rows words() {
        return state.perSlot(
                "held", batching.held().orElseThrow().byteSize() == Long.BYTES ? I64 : I32, List.of("word"));
    }

    private Val word(Val index) {
        return new Val.Cell(SELF, words(), ring.row(index, words()), "word");
    }

    private Val span(Val index) {
        Rows spans = state.perSlot("held_spans", I32, List.of("span"));
        return new Val.Cell(SELF, spans, ring.row(index, spans), "span");
    }

    private Val lone() {
        return state.variable(
                "lone",
                words().type(),
                Field.Writer.POSTER,
                "The last entry's held word, for the case that it is published alone.");
    }

    void keep(Step.Hold hold, Values values, Block body) {
        Words words = new Words(state, values);
        Val index = values.number(Geometry.value(ring.ring(), Expr.Property.INDEX));
        body.note("Stored by publish: " + String.join(", ", hold.inBatch().contents()));
        body.set(lone(), words.value(hold.alone()));
        body.set(word(index), batching.heldVaries() ? words.value(hold.inBatch()) : lone());
        if (spansSlots) {
            body.set(
                    span(index),
                    values.simplest(Geometry.value(ring.ring(), Expr.Property.SPAN))
                            .asInt());
        }
    }

    void keepOfFiller(Step.Hold hold, Values values, Block body) {
        Val index = values.number(Geometry.value(ring.ring(), Expr.Property.INDEX));
        body.note("Stored by publish: " + String.join(", ", hold.inBatch().contents()));
        body.set(word(index), new Words(state, values).value(hold.inBatch())).set(span(index), Val.number(1));
    }

    /** Whether an entry must be written whole or not at all. */
    boolean marksLaterSlots() {
        return inLaterSlots.isPresent();
    }

    /** Takes the marks off the later slots of the entries from {@code first} up to {@code end}, which are aborted. */
    void rollBack(Block body, Val first, Val end) {
        inLaterSlots.ifPresent(bits -> {
            boolean flipsAtEnd = ring.ring().boundary() == null && bits.tellsLap((WorkQueue) state.queue());
            body.note("A shorter entry may come next, and the slot after it must not look published.")
                    .count(
                            "index",
                            first,
                            index -> index.with(Sign.LESS, end),
                            index -> index.plus(span(index)),
                            (index, entry) -> entry.count(
                                    "later",
                                    index.plus(1),
                                    later -> later.with(Sign.LESS, index.plus(span(index))),
                                    later -> later.plus(1),
                                    (later, each) -> {
                                        Val opposite = new Val.Not(word(index));
                                        each.add(store(
                                                later,
                                                flipsAtEnd
                                                        ? new Val.Select(
                                                                ring.slot(later).with(Sign.LESS, ring.slot(index)),
                                                                word(index),
                                                                opposite)
                                                        : opposite));
                                    }));
        });
    }

    /** Stores the words of the entries from {@code first} up to and including {@code last}. */
    void release(Block body, Val first, Val last, Val alone) {
        body.add(Op.Fence.TO_DEVICE);
        body.when(first.with(Sign.NOT_EQUAL, last), new Op.Do(releaseEarlier().call(first, last)));
        body.add(store(last, batching.heldVaries() ? new Val.Select(alone, lone(), word(last)) : lone()));
    }

    /** A routine of its own keeps the loop out of the way of a lone request. */
    private Routine releaseEarlier() {
        Routine routine = state.add(new Routine("store_held", Routine.Role.HELPER, VOID));
        Val first = routine.addParameter("first", I64);
        Val end = routine.addParameter("end", I64);
        routine.body()
                .count(
                        "i",
                        Val.number(0),
                        i -> i.with(Sign.LESS, end.minus(first).asInt()),
                        i -> spansSlots ? i.plus(span(first.plus(i))) : i.plus(1),
                        (i, each) -> {
                            Val index = each.let("index", first.plus(i));
                            each.add(store(index, word(index)));
                        });
        return routine;
    }

    private Op store(Val index, Val value) {
        Unit word = batching.held().orElseThrow();
        Val at = ring.offset(ring.slot(index)).plus(word.byteOffset());
        boolean inFirstSlot = !spansSlots || word.byteOffset() < Geometry.leastSlot(ring.ring());
        return new Op.Store(
                new Address(
                        ring.memory(),
                        inFirstSlot ? at : ring.wrapped(at),
                        word.byteSize(),
                        0,
                        word.byteSize(),
                        word.order()),
                value);
    }
}
