package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;

/**
 * The buffers that a work queue remembers of its requests, for a completion to copy data to. Each row is stamped with the
 * index after its request, so that a request which has no such buffers need not touch it.
 */
public final class KeptBuffers {
    /** What {@link #scatter} gives where it fails. These are the codes of the verbs statuses. */
    private static final Val TOO_SHORT = Val.number(1, "loc_len_err");

    private static final Val NOT_REGISTERED = Val.number(4, "loc_prot_err");

    private final WorkState work;
    private final QueueState state;
    private final Expr limit;

    private KeptBuffers(WorkState work, Expr limit) {
        this.work = work;
        this.state = work.state();
        this.limit = limit;
    }

    /** Empty for a queue that keeps none. */
    public static Optional<KeptBuffers> of(WorkState work) {
        return Optional.ofNullable(work.queue().ring().keptSges())
                .map(limit -> new KeptBuffers(work.through(SELF), limit));
    }

    private Val most() {
        return state.fixed(
                "kept_sges", "kept_sges", I32, () -> state.ofContext(limit).asInt());
    }

    private Val keepsAny() {
        return most().with(Sign.NOT_EQUAL, 0);
    }

    private Val ofRequest(Val row, String column) {
        Expr count = Exprs.multiply(work.queue().ring().depth(), Exprs.binary(Expr.Operator.MIN, limit, Expr.TRUE));
        return new Val.Cell(
                SELF, state.rows("lists", I64, count, List.of("list_after", "list_count")), row, "list_" + column);
    }

    private Val ofBuffer(Val place, String column) {
        Expr count = Exprs.multiply(work.queue().ring().depth(), limit);
        return new Val.Cell(
                SELF,
                state.rows("buffers", I64, count, List.of("buffer_addr", "buffer_length", "buffer_lkey")),
                place,
                "buffer_" + column);
    }

    /** The routine of that name, which is written when it is first asked for. */
    private Routine routine(String name, Routine.Role role, Basic result, Consumer<Routine> writer) {
        return state.struct()
                .routines(role)
                .filter(routine -> routine.name().equals(name))
                .findFirst()
                .orElseGet(() -> {
                    Routine routine = state.add(new Routine(name, role, result));
                    writer.accept(routine);
                    return routine;
                });
    }

    /** Keeps a request's payload: an address, a length and a key, or else a list. */
    public void keep(Val row, Val after, List<Val> payload, Block body) {
        Routine routine = payload.size() == 1
                ? routine("keep_buffers", Routine.Role.HELPER, VOID, this::keepList)
                : routine("keep_buffer", Routine.Role.HELPER, VOID, this::keepOne);
        body.when(
                keepsAny(),
                new Op.Do(routine.call(
                        Stream.concat(Stream.of(row, after), payload.stream()).toArray(Val[]::new))));
    }

    private Val stamp(Routine routine) {
        Val row = routine.addParameter("row", I32);
        routine.body().set(ofRequest(row, "after"), routine.addParameter("after", I64));
        return row;
    }

    private void keepOne(Routine routine) {
        Val row = stamp(routine);
        Block body = routine.body().set(ofRequest(row, "count"), Val.number(1));
        set(
                body.let("place", row.with(Sign.MULTIPLY, most())),
                routine.addParameter("addr", I64),
                routine.addParameter("length", I32),
                routine.addParameter("lkey", I32),
                body);
    }

    private void keepList(Routine routine) {
        Val row = stamp(routine);
        Val sges = routine.addParameter("sges", Basic.SGES);
        Val count = routine.body().let("count", Service.COUNT.give(I32, sges).with(Sign.MIN, most()));
        routine.body()
                .set(ofRequest(row, "count"), count)
                .countTo(
                        count,
                        (i, each) -> set(
                                each.let(
                                        "place", row.with(Sign.MULTIPLY, most()).plus(i)),
                                Service.SGE_ADDR.give(I64, sges, i),
                                Service.SGE_LENGTH.give(I32, sges, i),
                                Service.SGE_KEY.give(I32, sges, i),
                                each));
    }

    private void set(Val place, Val addr, Val length, Val lkey, Block body) {
        body.set(ofBuffer(place, "addr"), addr)
                .set(ofBuffer(place, "length"), length.unsigned(Integer.SIZE))
                .set(ofBuffer(place, "lkey"), lkey);
    }

    /** Takes the stamp off the row of a request that is aborted, since another will have its index. */
    public void forget(Val row, Block body) {
        body.when(keepsAny(), new Op.Assign(ofRequest(row, "after"), Val.number(0)));
    }

    /**
     * The routine that copies bytes to a request's buffers. It takes the request's row and the index after it, the registered
     * memory, the bytes, their offset and their length. It gives 0, or else a status.
     */
    public Routine scatter() {
        return routine("scatter", Routine.Role.PEER, I32, this::scatter);
    }

    private void scatter(Routine routine) {
        routine.described(
                "Copies a completion's data to the buffers of its request, as far as it can; gives the status.");
        Val row = routine.addParameter("row", I32);
        Val after = routine.addParameter("after", I64);
        Val memory = routine.addParameter("memory", Basic.REGISTERED_MEMORY);
        Val from = routine.addParameter("from", Basic.BYTES);
        Val offset = routine.addParameter("offset", I64);
        Val length = routine.addParameter("length", I64);
        Block body = routine.body();
        Val first = body.let("first", row.with(Sign.MULTIPLY, most()));
        Val isKept = keepsAny().with(Sign.BOTH, ofRequest(row, "after").with(Sign.EQUAL, after));
        Val end = body.let(
                "end", first.plus(new Val.Select(isKept, ofRequest(row, "count").asInt(), Val.number(0))));
        Val done = body.let("done", Val.number(0).asLong());
        body.count(
                "place",
                first,
                place -> place.with(Sign.LESS, end).with(Sign.BOTH, done.with(Sign.LESS, length)),
                place -> place.plus(1),
                (place, each) -> {
                    Val piece = each.let(
                            "piece",
                            length.minus(done)
                                    .with(Sign.MIN, ofBuffer(place, "length"))
                                    .asInt());
                    Val written = Service.WRITE_REGISTERED.give(
                            BOOL,
                            memory,
                            ofBuffer(place, "lkey").asInt(),
                            ofBuffer(place, "addr"),
                            from,
                            offset.plus(done),
                            piece);
                    each.when(new Val.Not(written), new Op.Return(NOT_REGISTERED))
                            .set(done, done.plus(piece));
                });
        body.give(new Val.Select(done.with(Sign.LESS, length), TOO_SHORT, Val.number(0)));
    }
}
