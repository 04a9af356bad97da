package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.DirectRoutines;
import org.ringsmith.generator.lower.state.Publishing;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;

/** Lowers a completion queue: moving along its ring, and telling the device. */
public final class Polling {
    private final QueueState state;
    private final CompletionQueue queue;
    private final CompletionPlan plan;
    private final Val.Get next;
    private final Flushing flushing;
    private final Joining joining;
    private final Slots slots;
    private final Walk walk;
    private final Delivering delivering;
    private final Retiring retiring;
    private final DirectRoutines direct;

    public Polling(QueueState state, CompletionPlan plan, Map<String, WorkState> work) {
        this.state = state;
        this.queue = (CompletionQueue) state.queue();
        this.plan = plan;
        this.direct = new DirectRoutines(state);
        Publishing.declare(state);
        this.next =
                state.variable("next", I64, Field.Writer.POLLER, "The index of the next entry. Indices never wrap.");
        List<WorkState> served = work.values().stream()
                .filter(each -> each.ledger()
                        .ender()
                        .filter(ender -> ender.name().equals(queue.name()))
                        .isPresent())
                .toList();
        this.flushing = new Flushing(state, served);
        this.joining = new Joining(state, served, flushing);
        this.slots = new Slots(state, plan, joining.lender());
        boolean staged = StagedWalk.isNeeded(queue, plan);
        this.walk = staged
                ? new StagedWalk(state, plan, slots, flushing, joining, next)
                : new PlainWalk(state, plan, slots, flushing, next);
        this.delivering = new Delivering(slots, staged, walk::malformed);
        this.retiring = new Retiring(state, plan, joining, flushing, delivering, walk);
    }

    public void lower() {
        EntryWords kept = walk.current();
        state.struct().counters().add(next.field());
        state.struct().setCurrent(new Struct.Current(kept.index(), slots.bytes(), slots.offset(kept.place())));
        walk.lowerNext(
                state.add(new Routine("next", Routine.Role.NEXT, BOOL).standard())
                        .body(),
                retiring);
        UsualPolling usual = walk instanceof PlainWalk plain ? plain.addUsual(direct, retiring) : null;
        new Accessors(state, plan, flushing, delivering, kept, retiring::shown, usual).add();
        Publishing publishing = new Publishing(state, slots.position(walk.last(), next));
        addPublish(publishing);
        publishing.addActions();
        if (plan.key() != null) {
            addRemove(plan.key());
        }
        joining.addJoins();
        flushing.addRoutines();
        if (queue.result().builtIn()) {
            walk.stepBack(state.add(new Routine("step_back", Routine.Role.HELPER, VOID))
                    .described(
                            "Has the next poll meet a malformed entry again, so that the good ones before it go out first.")
                    .body());
        }
        slots.blank();
        direct.repeatStoringRoutines();
    }

    private Val published() {
        return state.variable("published", I64, Field.Writer.POLLER, "The index up to which the device has been told.");
    }

    private void addPublish(Publishing publishing) {
        Block body = state.add(new Routine("publish", Routine.Role.PUBLISH, VOID).standard())
                .body();
        if (queue.publish().isEmpty()) {
            body.note("Polling tells this device nothing.");
            return;
        }
        body.when(published().with(Sign.EQUAL, next), Op.Jump.RETURN).set(published(), next);
        publishing.publish(body, true);
    }

    private Routine addRemove(String name) {
        return state.add(new Routine(name, Routine.Role.REMOVE, VOID))
                .exclusive()
                .described("""
                        Takes a work queue off this queue, once the device has stopped it, and drops its completions
                        that are still in the ring. Call this from the thread that polls.""");
    }

    private void addRemove(Expr key) {
        Routine remove = addRemove("remove");
        boolean wide = joining.hasWideKeys();
        if (queue.result().builtIn()) {
            remove.standard();
            if (wide) {
                Val own = joining.keyOf(remove.addParameter("number", I32), remove.body());
                Routine byKey = addRemove("remove_key");
                remove.body().run(byKey.call(own));
                remove = byKey;
            }
        }
        Val number = remove.addParameter("number", wide ? I64 : I32, "the work queue's key");
        Val qpNum = wide && queue.result().builtIn() && !plan.hasKey().equals(plan.endsRequests())
                ? joining.numberOf(number, remove.body())
                : null;
        joining.detach(remove.body(), number, this::restart);
        walk.drop(remove.body(), (entry, earlier, body) -> {
            Val named = isFor(key, number, qpNum, entry.values());
            Slots.Place place = entry.place();
            boolean oneRing = place.ring().equals(Slots.ONLY_RING);
            retiring.addReclaim(routine -> slots.entryAt(
                            new Slots.Place(
                                    oneRing ? Slots.ONLY_RING : routine.addParameter("ring", I32),
                                    routine.addParameter("index", I64)),
                            routine.body()))
                    .map(reclaim -> oneRing ? reclaim.call(place.index()) : reclaim.call(place.ring(), place.index()))
                    .ifPresent(call -> body.when(named.with(Sign.BOTH, new Val.Not(earlier)), new Op.Do(call)));
            return named;
        });
        joining.stopServing(remove.body(), number);
    }

    /** {@code qpNum} is given where it differs from the key, and some entries have only that. */
    private Val isFor(Expr key, Val number, @Nullable Val qpNum, Values values) {
        Val own = values.number(key);
        Val wanted = qpNum == null
                ? number
                : new Val.Select(values.bool(plan.endsRequests()), number, qpNum.unsigned(Integer.SIZE));
        Val same = (number.type() == I32 ? own.asInt() : own.asLong()).with(Sign.EQUAL, wanted);
        return Exprs.is(plan.hasKey(), 1) ? same : values.bool(plan.hasKey()).with(Sign.BOTH, same);
    }

    /** Another work queue counts its slots from zero. */
    private void restart(Block body) {
        body.set(next, Val.number(0));
        if (!queue.publish().isEmpty()) {
            body.set(published(), Val.number(0));
        }
    }
}
