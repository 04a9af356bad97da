package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Const.FALSE;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;

/** The shared queues that a completion queue ends requests of. It finds each under the keys of all that it serves here. */
final class Serving {
    private final QueueState state;
    private final List<WorkState> shared;

    Serving(QueueState state, List<WorkState> ended) {
        this.state = state;
        this.shared =
                ended.stream().filter(work -> work.queue().serves() != null).toList();
    }

    private Val table(WorkState work) {
        Type type = new Type.SharedTable(work.state().struct());
        String name = work.queue().name();
        return state.fixed("queues " + name, name + "s", type, () -> Service.CREATE.give(type));
    }

    private Val count(WorkState work) {
        return state.variable(
                work.queue().name() + "_keys",
                I32,
                Field.Writer.POLLER,
                "Spares the look-up while nothing here is served.");
    }

    Val find(WorkState work, Val key) {
        return Service.FIND_SHARED.give(work.type(), table(work), work.asKey(key));
    }

    private Val serves(WorkState work, Val key) {
        Val any = count(work).with(Sign.NOT_EQUAL, 0);
        return work.isNoKey(key)
                .map(wide -> any.with(Sign.BOTH, new Val.Not(wide)))
                .orElse(any)
                .with(Sign.BOTH, new Val.Not(Service.IS_NONE.give(BOOL, find(work, key))));
    }

    @Nullable
    Val leaf(Expr expr, Values values) {
        if (!(expr instanceof Expr.Serves(String queue, Expr key))) {
            return null;
        }
        return shared.stream()
                .filter(work -> work.queue().name().equals(queue))
                .findFirst()
                .map(work -> serves(work, Retirement.key(work, key, values)))
                .orElse(FALSE);
    }

    /** Adds, on both sides, what has a shared queue serve one more key. */
    void addJoins() {
        for (WorkState work : shared) {
            Routine attach = state.add(new Routine("attach_" + work.queue().name(), Routine.Role.PEER, VOID))
                    .exclusive();
            Basic width = work.ledger().hasWideKey() ? I64 : I32;
            Val key = attach.addParameter("number", width);
            attach.body()
                    .add(Service.ATTACH_SHARED.run(table(work), key, attach.addParameter("queue", work.type())))
                    .set(count(work), count(work).plus(1));

            String served = Objects.requireNonNull(work.queue().serves()).name();
            Routine serve = work.state()
                    .add(new Routine("serve", Routine.Role.NOTE, VOID))
                    .described("Serves one more `" + served
                            + "`, until that is removed from the completion queue. Any thread may call this.");
            Val number = serve.addParameter("number", width, "the key of the `" + served + "`");
            Val cq = serve.addParameter(
                    "cq", new Type.QueueRef(state.struct()), "where the requests that it takes complete");
            serve.body().run(new Val.Call(cq, attach, List.of(number, SELF)));
        }
    }

    void detach(Block body, Val key) {
        for (WorkState work : shared) {
            body.when(
                    serves(work, key),
                    found -> found.add(Service.DETACH_SHARED.run(table(work), work.asKey(key)))
                            .set(count(work), count(work).minus(Val.number(1))));
        }
    }
}
