package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.DirectRoutines;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.plan.queue.CompletionPlan;

/** The walk along one ring whose entries take one slot and one poll each. One counter is all its state. */
final class PlainWalk implements Walk {
    private final QueueState state;
    private final CompletionPlan plan;
    private final Slots slots;
    private final Flushing flushing;
    private final Val next;
    private final EntryWords kept;

    PlainWalk(QueueState state, CompletionPlan plan, Slots slots, Flushing flushing, Val next) {
        this.state = state;
        this.plan = plan;
        this.slots = slots;
        this.flushing = flushing;
        this.next = next;
        this.kept = new EntryWords(slots, place(last()), slots.offset(place(last())));
    }

    private static Slots.Place place(Val index) {
        return new Slots.Place(Slots.ONLY_RING, index);
    }

    @Override
    public EntryWords current() {
        return kept;
    }

    @Override
    public Val last() {
        return next.minus(Val.number(1));
    }

    private Val dropUntil() {
        return state.variable(
                "drop_until",
                I64,
                Field.Writer.POLLER,
                "Before this index, `dropped` marks the slots of removed queues.");
    }

    private Val dropped() {
        return state.container("dropped", Basic.SLOT_SET);
    }

    private Val isDropped(Val index, Val slot) {
        return index.with(Sign.LESS, dropUntil()).with(Sign.BOTH, Service.IS_DROPPED.give(BOOL, dropped(), slot));
    }

    @Override
    public void lowerNext(Block body, Retiring retiring) {
        Op whenDry = new Op.Return(flushing.begin(body));
        body.repeatWhile(TRUE, each -> {
            Val index = each.let("index", next);
            EntryWords entry = slots.entryAt(place(index), each);
            slots.requireReady(entry, each, whenDry);
            entry.copyTo(kept, plan, each);
            consume(index, each);
            if (plan.key() != null) {
                each.when(isDropped(index, slots.number(place(index)).asInt()), Op.Jump.CONTINUE);
            }
            Val accepted = retiring.addAccept().call();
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

    UsualPolling addUsual(DirectRoutines direct, Retiring retiring) {
        UsualPolling usual = new UsualPolling(state, direct, plan, kept, retiring);
        usual.addNext((mayClose, body) -> startUsual(usual, mayClose ? direct.closed() : null, body), this::consume);
        return usual;
    }

    private Val startUsual(UsualPolling usual, @Nullable Val closed, Block body) {
        Val index = body.let("index", next);
        EntryWords entry = slots.entryAt(place(index), body);
        Val whenDry = any(Stream.concat(Stream.ofNullable(closed), flushing.anyFailed().stream()))
                .map(test -> test.with(Sign.BOTH, usual.handOver()))
                .orElse(FALSE);
        slots.requireReady(entry, body, new Op.Return(whenDry));
        body.add(new Op.Group("keep_words", Block.of(words -> entry.copyTo(kept, plan, words))));
        List<Val> unusual = new ArrayList<>();
        if (closed != null) {
            body.note("Tested after the loads, which find zeros if closing overtakes them.")
                    .add(Op.Fence.FROM_THREAD);
            unusual.add(closed);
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

    @Override
    public Op malformed(String cause) {
        return new Op.Fail(Op.Fail.Kind.MALFORMED, cause, List.of());
    }

    @Override
    public void stepBack(Block body) {
        body.set(next, last());
    }

    @Override
    public void drop(Block body, Dropping test) {
        body.count(
                "index",
                next,
                index -> index.with(Sign.LESS_EQUAL, next.plus(state.ring().lastSlot())),
                index -> index.plus(1),
                (index, each) -> {
                    EntryWords entry = slots.entryAt(place(index), each);
                    slots.requireReady(entry, each, Op.Jump.BREAK);
                    Val slot = each.let("slot", slots.number(place(index)).asInt());
                    Val earlier = each.let("earlier", isDropped(index, slot));
                    Val named = test.test(entry, earlier, each);
                    each.add(Service.SET_DROPPED.run(dropped(), slot, earlier.with(Sign.EITHER, named)));
                    each.set(dropUntil(), dropUntil().with(Sign.MAX, index.plus(1)));
                });
    }
}
