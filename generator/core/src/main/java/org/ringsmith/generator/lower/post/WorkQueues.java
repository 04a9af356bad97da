package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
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
import org.ringsmith.generator.plan.queue.Geometry;

/** Lowers a work queue: its requests, and what is done with a batch of them. */
public final class WorkQueues {
    private final WorkState work;
    private final QueueState state;
    private final WorkQueue queue;
    private final Batching batching;
    private final Room room;
    private final HeldWords held;
    private final History history;
    private final Fillers fillers;
    private final OwnCounters counters;
    private final Routine refuse = new Routine("refuse", Routine.Role.NOTE, I32).standard();

    private WorkQueues(WorkState work) {
        this.work = work;
        this.state = work.state();
        this.queue = work.queue();
        this.batching = Batching.of(queue);
        this.room = new Room(work);
        this.held = new HeldWords(work, batching);
        this.history = new History(work);
        this.fillers = new Fillers(work, held);
        this.counters = new OwnCounters(work);
    }

    public static void lower(WorkState work) {
        WorkQueues lowering = new WorkQueues(work);
        lowering.declare();
        lowering.addRequests();
        lowering.addPublish();
        lowering.addAbort();
        lowering.addNotes();
        AddedOperands.addRoutines(work.state());
        lowering.publishing(FALSE, work.published(), lowering::inAction).addActions();
        lowering.room.addRoutines(lowering.batching, lowering.history);
        new DirectRoutines(work.state()).repeatStoringRoutines();
    }

    private void declare() {
        Publishing.declare(state);
        state.struct()
                .setNumber(state.creating()
                        .number(new Expr.Named(
                                Expr.Source.CONTEXT, work.ledger().number(), Range.U32))
                        .asInt());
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
                new Posting(work, batching, room, held, history, fillers, signature, refusal)
                        .lower(forms.get(Form.LIST));
                signature.earlierVersions().forEach(state::add);
            });
        }
    }

    private Val lastIndex(Val end) {
        return batching.notesLast() ? work.last() : end.minus(Val.number(1));
    }

    /** {@code first} knows what is not read from the fields as they stand. */
    private Publishing publishing(Val alone, Val end, Values.Leaves first) {
        Values.Leaves last = (expr, values) -> switch (expr) {
            case Expr.Alone unused -> alone;
            case Expr.RingValue value
            when !value.ring().equals(queue.ring().name()) && !queue.ring().isPool() ->
                work.next(Geometry.ring(queue, value.ring()));
            default -> work.ring().position(lastIndex(end), end, work::lastSize).of(expr, values);
        };
        return new Publishing(state, first.or(last).or(history::inPublish).or(counters::leaf));
    }

    /** The side rings of which an action reads how far they are published. */
    private Stream<Ring> sideRingsOfActions() {
        return queue.sideRings().stream()
                .filter(side -> !queue.ring().isPool()
                        && queue.actions().stream()
                                .flatMap(action -> ExprTree.parts(action.body()))
                                .anyMatch(Geometry.value(side, Expr.Property.NEXT)::equals));
    }

    private Val published(Ring side) {
        return state.variable(side.name() + "_published", I64, Field.Writer.POSTER, "");
    }

    private @Nullable Val inAction(Expr expr, Values values) {
        return sideRingsOfActions()
                .filter(side -> expr.equals(Geometry.value(side, Expr.Property.NEXT)))
                .findFirst()
                .map(this::published)
                .orElse(null);
    }

    private void addPublish() {
        Block body = state.add(new Routine("publish", Routine.Role.PUBLISH, VOID).standard())
                .body();
        Val first = body.let("first", work.published());
        Val end = body.let("end", work.next());
        Val alone = FALSE;
        if (batching.usesAlone()) {
            alone = body.let(
                    "alone",
                    new Val.Not(work.refused())
                            .with(
                                    Sign.BOTH,
                                    first.with(
                                            Sign.EQUAL,
                                            work.ledger().hasFillers() ? work.lastStart() : lastIndex(end))));
            body.set(work.refused(), FALSE);
        }
        body.when(first.with(Sign.EQUAL, end), Op.Jump.RETURN);
        boolean heldFirst = batching.held().isPresent() && work.ledger().holdsCompletions();
        if (heldFirst) {
            // Until then the slots hold old completions, which a poll must not be shown.
            held.release(body, first, lastIndex(end), alone);
        }
        if (work.ledger().isReadUnasked()) {
            body.note((queue.flush() != null ? "A software flush" : "A poll")
                            + " reads the table with no doorbell between.")
                    .add(Op.Fence.TO_THREAD);
        }
        body.set(work.published(), end);
        sideRingsOfActions().forEach(side -> body.set(published(side), work.next(side)));
        Values.Leaves before = counters.publish(body);
        if (batching.held().isPresent() && !heldFirst) {
            held.release(body, first, lastIndex(end), alone);
        }
        Expr most = queue.ring().maxBatch();
        if (most == null) {
            announce(publishing(alone, end, before), first, end, body);
        } else {
            announceInParts(most, first, end, body);
        }
    }

    private void announce(Publishing publishing, Val first, Val end, Block body) {
        if (queue.ring().combining()) {
            publishing.copySlots(first, end, body);
        }
        publishing.publish(body, batching.held().isEmpty());
    }

    private void announceInParts(Expr maxBatch, Val first, Val end, Block body) {
        Routine part = state.add(new Routine("publish_part", Routine.Role.HELPER, VOID));
        Val from = queue.ring().combining() ? part.addParameter("first", I64) : first;
        Val to = part.addParameter("end", I64);
        announce(publishing(FALSE, to, Values.Leaves.NONE), from, to, part.body());
        Val most = state.fixed("longest part", "longest_part", I64, () -> state.ofContext(maxBatch));
        body.count("start", first, start -> start.with(Sign.LESS, end), start -> start.plus(most), (start, each) -> {
            Val stop = start.plus(most).with(Sign.MIN, end);
            each.run(queue.ring().combining() ? part.call(start, stop) : part.call(stop));
        });
    }

    private void addAbort() {
        Block body = state.add(new Routine("abort", Routine.Role.ABORT, VOID).standard())
                .body();
        room.rollBack(body);
        history.rollBack(body);
        counters.rollBack(body);
        held.rollBack(body, work.published(), work.next());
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
