package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Const.TRUE;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;

/** The work queues that complete on a queue: tying them to it, finding one by its key, and taking it off. */
final class Joining {
    private final QueueState state;
    private final CompletionQueue completions;
    private final List<WorkState> served;
    private final Flushing flushing;
    private final Serving serving;

    Joining(QueueState state, List<WorkState> served, Flushing flushing) {
        this.state = state;
        this.completions = (CompletionQueue) state.queue();
        this.served = served;
        this.flushing = flushing;
        this.serving = new Serving(state, served);
        state.learn(serving::leaf);
    }

    WorkState named(String queue) {
        return served.stream()
                .filter(each -> each.queue().name().equals(queue))
                .findFirst()
                .orElseThrow();
    }

    /** The work queue over whose requests the completions lie, if they do. It can be reached while {@link #isLent}. */
    @Nullable
    WorkState lender() {
        CompletionQueue.InPlace place = completions.inPlace();
        if (place == null) {
            return null;
        }
        WorkState work = named(place.queue());
        return work.through(
                state.variable("work_queue", work.type(), Field.Writer.POLLER, "Its slots hold the completions."));
    }

    Val isLent() {
        return state.variable("has_work_queue", BOOL, Field.Writer.POLLER, "");
    }

    /** Whether any of them has a key of more than 32 bits. */
    boolean hasWideKeys() {
        return served.stream().anyMatch(work -> work.ledger().hasWideKey());
    }

    private Val table(WorkState work) {
        Type type = new Type.QueueTable(work.state().struct());
        String name = work.queue().name();
        return state.field(
                "queues " + name,
                () -> new Field(name + "s", type, Field.Writer.POLLER, Service.CREATE.give(type), ""));
    }

    private Val count(WorkState work) {
        String name = work.queue().name();
        return state.field("count " + name, () -> new Field(name + "_count", I32, Field.Writer.POLLER, null, ""));
    }

    private Val sole(WorkState work) {
        String name = work.queue().name();
        return state.variable(
                "sole_" + name, work.type(), Field.Writer.POLLER, "Spares the look-up while there is just one.");
    }

    /** Gives the queue, or none. It sees only as many bits of the key as that sort of queue has. */
    Val find(WorkState work, Val key) {
        return work.ledger().isJoined()
                ? Service.FIND.give(work.type(), sole(work), table(work), work.asKey(key))
                : serving.find(work, key);
    }

    private List<WorkState> joined() {
        return served.stream().filter(work -> work.ledger().isJoined()).toList();
    }

    private void recount(WorkState work, Sign change, Block body) {
        body.set(count(work), count(work).with(change, 1))
                .set(sole(work), Service.SOLE.give(work.type(), table(work), count(work)));
    }

    /** Adds, on both sides, what ties a new work queue to this queue. */
    void addJoins() {
        for (WorkState work : joined()) {
            Routine attach = state.add(new Routine("attach_" + work.queue().name(), Routine.Role.PEER, VOID))
                    .exclusive();
            Val queue = attach.addParameter("queue", work.type());
            WorkState lender = lender();
            if (lender != null) {
                borrow(work.through(queue), lender.via(), attach.body());
            } else {
                attach.body()
                        .set(table(work), Service.ATTACH.give(table(work).type(), table(work), count(work), queue));
                recount(work, Sign.ADD, attach.body());
            }
            if (isListed()) {
                enlist(work.through(queue), attach.body());
            }
            Routine join = work.state().add(new Routine("join", Routine.Role.JOIN, VOID));
            Val cq = join.addParameter("cq", new Type.QueueRef(state.struct()), "where its requests complete");
            flushing.join(work, cq, join.body());
            join.body().run(new Val.Call(cq, attach, List.of(SELF)));
        }
        serving.addJoins();
    }

    /** The two queues have one sort of context, but each may have been given other values. */
    private void borrow(WorkState work, Val kept, Block body) {
        Ring ring = completions.ring();
        Val otherSlots = Stream.of(ring.depth(), ring.slotSize())
                .flatMap(ExprTree::parts)
                .flatMap(part -> part instanceof Expr.Input input ? Stream.of(input.name()) : Stream.empty())
                .distinct()
                .map(name -> work.reach(work.state().contextValue(name)).with(Sign.NOT_EQUAL, state.contextValue(name)))
                .reduce((all, one) -> all.with(Sign.EITHER, one))
                .orElse(FALSE);
        body.when(
                isLent(),
                refusal("the completion queue already reads the slots of another queue; remove that one first"));
        if (!otherSlots.equals(FALSE)) {
            body.when(
                    otherSlots,
                    refusal("the completion queue was made for a ring of another size; give both one context"));
        }
        body.set(kept, work.via()).add(Op.Fence.TO_THREAD).set(isLent(), TRUE);
    }

    private static Op refusal(String message) {
        return new Op.Fail(Op.Fail.Kind.BAD_ARGUMENT, message, List.of());
    }

    /** Takes the queues with that key off. {@code restart} runs if their slots held the completions. */
    void detach(Block body, Val key, Consumer<Block> restart) {
        WorkState lender = lender();
        if (lender != null) {
            Val own = key(lender);
            body.when(
                    isLent().with(Sign.BOTH, (key.type() == I32 ? own.asInt() : own).with(Sign.EQUAL, key)), found -> {
                        close(lender, found.set(isLent(), FALSE));
                        restart.accept(found);
                    });
            return;
        }
        for (WorkState work : joined()) {
            Val.Var queue = new Val.Var("queue", work.type());
            Op detach = new Op.IfQueue(queue, find(work, key), Block.of(found -> {
                found.set(table(work), Service.DETACH.give(table(work).type(), table(work), queue));
                recount(work, Sign.SUBTRACT, found);
                close(work.through(queue), found);
            }));
            body.add(work.isNoKey(key)
                    .<Op>map(wide -> new Op.If(new Val.Not(wide), List.of(detach), List.of()))
                    .orElse(detach));
        }
    }

    void stopServing(Block body, Val key) {
        serving.detach(body, key);
    }

    private void close(WorkState work, Block body) {
        body.set(work.removed(), TRUE);
        if (!work.ledger().isTagged()) {
            body.set(work.capacity(), Val.number(0));
        }
        flushing.forget(work, body);
        if (isListed()) {
            delist(work, body);
        }
    }

    /** Verbs knows a QP by a number of 32 bits. Where keys are wider, a list of the queues leads from that to the key. */
    private boolean isListed() {
        return completions.result().builtIn() && hasWideKeys();
    }

    private Val newest(WorkState work) {
        return state.variable("newest_" + work.queue().name(), work.type(), Field.Writer.POLLER, "");
    }

    private static Val neighbour(WorkState work, String side) {
        return work.reach(work.state().variable(side + "_sibling", work.type(), Field.Writer.POLLER, ""));
    }

    private static Val exists(Val queue) {
        return new Val.Not(Service.IS_NONE.give(BOOL, queue));
    }

    private void enlist(WorkState work, Block body) {
        body.set(neighbour(work, "older"), newest(work))
                .when(exists(newest(work)), new Op.Assign(neighbour(work.through(newest(work)), "newer"), work.via()))
                .set(newest(work), work.via());
    }

    private void delist(WorkState work, Block body) {
        Val older = body.let("older", neighbour(work, "older"));
        Val newer = body.let("newer", neighbour(work, "newer"));
        body.when(exists(older), new Op.Assign(neighbour(work.through(older), "newer"), newer))
                .when(
                        exists(newer),
                        then -> then.set(neighbour(work.through(newer), "older"), older),
                        otherwise -> otherwise.set(newest(work), older));
    }

    /** Gives the number of the QP with that key. */
    Val numberOf(Val key, Block body) {
        Val number = body.let("qp_num", key.asInt());
        forEachListed(
                body, (work, each) -> each.when(key(work).with(Sign.EQUAL, key), new Op.Assign(number, work.number())));
        return number;
    }

    /** Gives the key of the QP with that number. One that has no queue of its own here is taken to have its number as its key. */
    Val keyOf(Val number, Block body) {
        Val key = body.let("key", number.unsigned(Integer.SIZE));
        forEachListed(
                body, (work, each) -> each.when(work.number().with(Sign.EQUAL, number), new Op.Assign(key, key(work))));
        return key;
    }

    private static Val key(WorkState work) {
        return work.reach(work.state().contextValue(work.queue().context().key()));
    }

    private void forEachListed(Block body, BiConsumer<WorkState, Block> inside) {
        for (WorkState sort : joined()) {
            body.count(
                    "queue",
                    newest(sort),
                    Joining::exists,
                    queue -> neighbour(sort.through(queue), "older"),
                    (queue, each) -> inside.accept(sort.through(queue), each));
        }
    }
}
