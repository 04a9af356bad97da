package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.plan.queue.Ledger;

/** The completions that a queue makes up, once its ring is dry, for work queues in error that their device leaves. */
final class Flushing {
    private static final List<String> MEMBERS = List.of("wr_id", "qp_num", "status", "vendor_err");

    private final QueueState state;
    private final List<WorkState> flushed;
    private final Routine start = new Routine("start_flush", Routine.Role.PEER, VOID).exclusive();
    private final Routine next = new Routine("next_flushed", Routine.Role.HELPER, BOOL);

    Flushing(QueueState state, List<WorkState> served) {
        this.state = state;
        this.flushed = served.stream().filter(Flushing::isFlushed).toList();
    }

    private static boolean isFlushed(WorkState work) {
        return work.queue().flush() != null;
    }

    boolean isNeeded() {
        return !flushed.isEmpty();
    }

    private Val failed() {
        return state.container("failed", Basic.FAILED_QUEUES);
    }

    private Val isMadeUp() {
        return state.variable("flushed", BOOL, Field.Writer.POLLER, "Whether the current completion is made up.");
    }

    private Val madeUp(String member) {
        return state.variable("flushed_" + member, member.equals("wr_id") ? I64 : I32, Field.Writer.POLLER, "");
    }

    /** Starts a poll, and returns what it gives if the ring is dry. */
    Val begin(Block body) {
        if (!isNeeded()) {
            return FALSE;
        }
        body.note("Counted first, so that what the device wrote before a queue failed is seen before its flush.");
        return next.call(body.let("count", Service.FAILED_COUNT.give(I32, failed())));
    }

    /** Whether there may be a completion to make up, if there ever is. */
    Optional<Val> anyFailed() {
        return isNeeded()
                ? Optional.of(Service.FAILED_COUNT.give(I32, failed()).with(Sign.NOT_EQUAL, 0))
                : Optional.empty();
    }

    /** Notes that the current completion is the device's own. */
    void end(Block body) {
        if (isNeeded()) {
            body.set(isMadeUp(), FALSE);
        }
    }

    /** Has an accessor give its value in a made-up completion, unless that is zero either way. */
    void answer(String member, boolean alwaysZero, Block body) {
        if (isNeeded() && (MEMBERS.contains(member) || !alwaysZero)) {
            body.when(isMadeUp(), new Op.Return(MEMBERS.contains(member) ? madeUp(member) : Val.number(0)));
        }
    }

    void leaveIfLate(WorkState work, Op leave, Block body) {
        if (isFlushed(work)) {
            body.note("The software flush has reported its request already, or will.");
            body.when(work.flushing(), leave);
        }
    }

    void forget(WorkState work, Block body) {
        if (isFlushed(work)) {
            body.add(Service.REMOVE_FAILED.run(failed(), work.via()));
        }
    }

    /** Has a new work queue keep its completion queue, to tell it of a failure. */
    void join(WorkState work, Val cq, Block body) {
        if (isFlushed(work)) {
            Val kept = work.state().variable("completions", cq.type(), Field.Writer.POSTER, "");
            body.set(kept, cq);
            work.addEnterError().run(new Val.Call(kept, start, List.of(SELF)));
        }
    }

    void addRoutines() {
        if (!isNeeded()) {
            return;
        }
        forEachSort(
                state.add(start).addParameter("any", Basic.ANY_QUEUE),
                start.body(),
                (work, body) -> body.when(new Val.Not(work.removed()), Service.ADD_FAILED.run(failed(), work.via())));
        Val count = state.add(next).addParameter("count", I32);
        next.body()
                .countTo(
                        count,
                        (i, each) -> forEachSort(
                                each.let("any", Service.FAILED_QUEUE.give(Basic.ANY_QUEUE, failed(), i)),
                                each,
                                (work, body) -> body.when(nextOf(work).call(work.via()), new Op.Return(TRUE))))
                .give(FALSE);
    }

    private void forEachSort(Val any, Block body, BiConsumer<WorkState, Block> inside) {
        for (WorkState work : flushed) {
            Val.Var queue = new Val.Var("queue", work.type());
            body.add(new Op.IfQueue(queue, any, Block.of(found -> inside.accept(work.through(queue), found))));
        }
    }

    /** Adds the routine that makes up the next completion of one such queue, if it has any left. */
    private Routine nextOf(WorkState sort) {
        Routine routine = state.add(new Routine("flush_from_" + sort.queue().name(), Routine.Role.HELPER, BOOL));
        WorkState work = sort.through(routine.addParameter("queue", sort.type()));
        Val end = routine.body().let("end", work.published());
        routine.body()
                .add(Op.Fence.FROM_THREAD)
                .repeatWhile(work.tail().with(Sign.LESS, end), each -> flushOldest(work, each))
                .give(FALSE);
        return routine;
    }

    private void flushOldest(WorkState work, Block body) {
        Ledger ledger = work.ledger();
        WorkQueue.Flush flush = Objects.requireNonNull(work.queue().flush());
        Val row = body.let("row", work.rowOf(work.tail()));
        Val silent = ledger.has(Ledger.REPORTED)
                ? body.let("silent", work.cell(row, Ledger.REPORTED).with(Sign.EQUAL, 0))
                : null;
        body.set(madeUp("wr_id"), work.cell(row, Ledger.column("wr_id")));
        Val after = body.let(
                "after",
                ledger.has(Ledger.AFTER)
                        ? work.cell(row, Ledger.AFTER)
                        : work.tail().plus(1));
        body.set(work.flushing(), TRUE).add(Op.Fence.TO_THREAD).set(work.tail(), after);
        if (silent != null) {
            body.when(silent, Op.Jump.CONTINUE);
        }
        Expr status = Exprs.lookup(
                flush.table().status(), List.of(Exprs.literal(flush.code().value())));
        body.set(madeUp("qp_num"), work.number())
                .set(madeUp("status"), state.ofContext(status))
                .set(
                        madeUp("vendor_err"),
                        Val.number(flush.code().value(), flush.code().name()).asInt())
                .set(isMadeUp(), TRUE)
                .give(TRUE);
    }
}
