package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.DirectRoutines;
import org.ringsmith.generator.lower.state.Publishing;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.Form;

/** Lowers a work queue: its requests, and what is done with a batch of them. */
public final class WorkQueues {
    private final WorkState work;
    private final QueueState state;
    private final WorkQueue queue;
    private final Batching batching;
    private final Room room;
    private final HeldWords held;
    private final History history;
    private final Routine refuse = new Routine("refuse", Routine.Role.NOTE, I32).standard();

    private WorkQueues(WorkState work) {
        this.work = work;
        this.state = work.state();
        this.queue = work.queue();
        this.batching = Batching.of(queue);
        this.room = new Room(work);
        this.held = new HeldWords(work, batching);
        this.history = new History(work);
    }

    public static void lower(WorkState work) {
        WorkQueues lowering = new WorkQueues(work);
        lowering.declare();
        lowering.addRequests();
        lowering.addPublish();
        lowering.addAbort();
        lowering.addNotes();
        AddedOperands.addRoutines(work.state());
        lowering.publishing(FALSE, work.published()).addActions();
        lowering.room.addRoutines(lowering.batching, lowering.history);
        new DirectRoutines(work.state()).repeatStoringRoutines();
    }

    private void declare() {
        Publishing.declare(state);
        queue.rings().stream()
                .map(ring -> work.next(ring).field())
                .distinct()
                .forEach(state.struct().counters()::add);

        room.declare();
    }

    private void addRequests() {
        UnaryOperator<Val> refusal = status -> batching.usesAlone() ? refuse.call(status) : status;
        // The verbs kinds come first, so that a device's own kind gives way to their names.
        for (Requests.Kind kind : queue.requests().kinds().stream()
                .sorted(Comparator.comparing(kind -> !kind.builtIn()))
                .toList()) {
            Map<Form, Signature> forms = new LinkedHashMap<>();
            Form.of(kind).forEach(form -> forms.put(form, new Signature(state, kind, form)));
            forms.values().forEach(signature -> {
                state.add(signature.routine());
                new Posting(work, batching, room, held, history, signature, refusal).lower(forms.get(Form.LIST));
                signature.earlierVersions().forEach(state::add);
            });
        }
    }

    private Val lastIndex(Val end) {
        return batching.notesLast() ? work.last() : end.minus(Val.number(1));
    }

    private Publishing publishing(Val alone, Val end) {
        Values.Leaves last = (expr, values) -> expr instanceof Expr.Alone
                ? alone
                : work.ring().position(lastIndex(end), end, work::lastSize).of(expr, values);
        return new Publishing(state, last.or(history::inPublish));
    }

    private void addPublish() {
        Block body = state.add(new Routine("publish", Routine.Role.PUBLISH, VOID).standard())
                .body();
        Val first = body.let("first", work.published());
        Val end = body.let("end", work.next());
        Val alone = FALSE;
        if (batching.usesAlone()) {
            alone = body.let(
                    "alone", new Val.Not(work.refused()).with(Sign.BOTH, first.with(Sign.EQUAL, lastIndex(end))));
            body.set(work.refused(), FALSE);
        }
        body.when(first.with(Sign.EQUAL, end), Op.Jump.RETURN);
        if (queue.flush() != null) {
            body.note("A software flush reads the table with no doorbell between.")
                    .add(Op.Fence.TO_THREAD);
        }
        body.set(work.published(), end);
        if (batching.held().isPresent()) {
            held.release(body, first, lastIndex(end), alone);
        }
        publishing(alone, end).publish(body, batching.held().isEmpty());
    }

    private void addAbort() {
        Block body = state.add(new Routine("abort", Routine.Role.ABORT, VOID).standard())
                .body();
        room.rollBack(body);
        history.rollBack(body);
        body.set(work.next(), work.published());
    }

    private void addNotes() {
        Val code = state.add(refuse).addParameter("code", I32);
        if (batching.usesAlone()) {
            refuse.body().set(work.refused(), TRUE);
        }
        refuse.body().give(code);
        if (queue.flush() == null) {
            work.addEnterError().note("The device flushes.");
        }
    }
}
