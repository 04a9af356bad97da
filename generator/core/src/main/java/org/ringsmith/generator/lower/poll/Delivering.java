package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.function.Function;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.KeptBuffers;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.RingMath;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;

/** Copies the data that comes with a completion to the buffers of its request, and notes where that fails. */
final class Delivering {
    private final QueueState state;
    private final Slots slots;
    private final boolean staged;
    private final Function<String, Op> malformed;
    private final boolean hasStatus;
    private boolean mayFail;

    /** A request that has been found: its queue, its row of the ledger, and the index after it. */
    record Request(WorkState work, Val row, Val slot, Val after) {}

    /** If it is {@code staged}, polls call {@link #forget}. Otherwise the next index tells one completion from another. */
    Delivering(Slots slots, boolean staged, Function<String, Op> malformed) {
        this.state = slots.state();
        this.slots = slots;
        this.staged = staged;
        this.malformed = malformed;
        this.hasStatus = ((CompletionQueue) state.queue()).result().builtIn();
    }

    private Val failure() {
        return state.variable(
                "undelivered",
                I32,
                Field.Writer.POLLER,
                "The status of the last entry whose data could not be copied.");
    }

    private Val failedBefore() {
        return state.variable("undelivered_before", I64, Field.Writer.POLLER, "The index after that entry.");
    }

    /** Copies, for the entry in that place. A result that has no status cannot report a failure, so its entry is malformed. */
    void copy(CompletionPlan.Delivery delivery, Request request, Slots.Place place, Values values, Block body) {
        KeptBuffers.of(request.work()).ifPresent(kept -> {
            Block then = new Block();
            Values known = values.assuming(delivery.when());
            boolean inCompletion = delivery.from() == CompletionStmt.Deliver.From.COMPLETION_SLOT;
            RingMath ring = request.work().ring();
            Val start = inCompletion ? slots.start(place) : ring.offset(ring.slot(request.slot()));
            Val memory = state.fixed(
                    "registered",
                    "registered",
                    Basic.REGISTERED_MEMORY,
                    () -> Service.REGISTERED.give(Basic.REGISTERED_MEMORY));
            Val offset = Exprs.is(delivery.offset(), 0) ? start : start.plus(known.number(delivery.offset()));
            Val status = then.let(
                    "status",
                    new Val.Call(
                            request.work().via(),
                            kept.scatter(),
                            List.of(
                                    request.row(),
                                    request.after(),
                                    memory,
                                    inCompletion ? slots.bytes() : ring.bytes(),
                                    offset,
                                    known.number(delivery.length()))));
            then.when(status.with(Sign.NOT_EQUAL, 0), failed -> fail(status, failed));
            Op copy = new Op.Group("copy_to_" + request.work().queue().name(), then.ops());
            body.when(values.bool(values.simplify(delivery.when())), copy);
        });
    }

    private void fail(Val status, Block body) {
        if (hasStatus) {
            mayFail = true;
            body.set(failure(), status);
            if (!staged) {
                body.set(failedBefore(), next());
            }
        } else {
            body.add(malformed.apply("the registered buffers of its request do not hold its data"));
        }
    }

    /** Starts another completion. */
    void forget(Block body) {
        if (mayFail) {
            body.set(failure(), Val.number(0));
        }
    }

    private Val next() {
        return new Val.Get(SELF, state.struct().counters().getFirst());
    }

    /** Has the accessor of the status report a copy that has failed. */
    void answer(String member, Block body) {
        if (answers(member)) {
            body.when(
                    staged ? failure().with(Sign.NOT_EQUAL, 0) : failedBefore().with(Sign.EQUAL, next()),
                    new Op.Return(failure()));
        }
    }

    boolean answers(String member) {
        return mayFail && member.equals("status");
    }
}
