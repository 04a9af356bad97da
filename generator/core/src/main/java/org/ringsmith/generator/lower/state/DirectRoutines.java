package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.DirectForm;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Builds a queue's direct form. Posting and publishing keep their statements, and only reach memory in another way. */
public final class DirectRoutines {
    /** A longer routine spends its time on stores, not on checks, and is not worth a second copy. */
    private static final int MOST_STATEMENTS = 160;

    /** A base is kept shifted. Shifting an address back shows a compiler that it is not negative, so no check is left. */
    private static final int BASE_SHIFT = 8;

    private static final Op KEEP_ALIVE = new Op.KeepAlive();

    private final QueueState state;
    private final DirectForm form;

    private final Map<Val, Val> bases = new HashMap<>();
    private final Map<Val, Val> lastStarts = new HashMap<>();
    private final Map<Routine, Routine> helpers = new HashMap<>();

    public DirectRoutines(QueueState state) {
        this.state = state;
        this.form = state.struct().direct();
    }

    public Val closed() {
        return new Val.Get(SELF, form.closed());
    }

    public Val field(Field field) {
        form.fields().add(field);
        return new Val.Get(SELF, field);
    }

    /** The address of an offset from a base. */
    public Val address(Val.Base from, Val offset) {
        return address(from, Val.number(0), offset);
    }

    /** Likewise, past a lead that creation adds to the base. */
    Val address(Val.Base from, Val lead, Val offset) {
        if (offset instanceof Val.Binary(Sign sign, boolean unsigned, Val start, Val.Const more) && sign == Sign.ADD) {
            return address(from, lead, start).plus(more);
        }
        Val base = bases.computeIfAbsent(
                lead.equals(Val.number(0)) ? from : from.plus(lead),
                wanted -> field(new Field(
                        from.memory().name() + "_base",
                        I64,
                        Field.Writer.CREATION,
                        wanted.shiftedLeft(BASE_SHIFT),
                        "Shifted left, so that the compiler sees an address's range when it is shifted back.")));
        return offset instanceof Val.Const number
                ? base.shiftedRight(BASE_SHIFT).plus(number.value())
                : base.plus(offset.shiftedLeft(BASE_SHIFT)).shiftedRight(BASE_SHIFT);
    }

    /** The last offset at which so many bytes lie in a memory. It is 0 in one that is too small, whose base is spare memory. */
    Val lastStart(Memory memory, int byteSize) {
        return lastStarts.computeIfAbsent(
                new Val.Size(memory).minus(Val.number(byteSize)).with(Sign.MAX, 0),
                last -> field(new Field(memory.name() + "_last_of_" + byteSize, I64, Field.Writer.CREATION, last, "")));
    }

    /** Adds a routine with these statements, whose accesses lose their checks where that is safe. */
    public Routine add(Routine routine, List<Op> body) {
        routine.body().addAll(keepingAlive(withPlainOffsets(new Containment(state, this, body).rewrite(body))));
        form.routines().add(routine);
        return routine;
    }

    /** Adds a routine that saves work however memory is reached. */
    public Routine addShortcut(Routine routine, List<Op> body) {
        routine.setShortcut(body);
        form.shortcuts().add(routine);
        return routine;
    }

    /** Repeats the routines that store for a request without a list of buffers, or for a batch. */
    public void repeatStoringRoutines() {
        Set<Routine.Role> roles = Set.of(Routine.Role.POST, Routine.Role.POST_INLINE, Routine.Role.PUBLISH);
        for (Routine general : List.copyOf(state.struct().routines())) {
            List<Op> ops = general.body().ops();
            if (roles.contains(general.role())
                    && stores(ops)
                    && Trees.statements(ops).count() <= MOST_STATEMENTS) {
                Block body = new Block().when(closed(), handOver -> {
                    if (general.result() == VOID) {
                        handOver.run(general.callInstead()).add(Op.Jump.RETURN);
                    } else {
                        handOver.give(general.callInstead());
                    }
                });
                add(general.direct(), body.addAll(withDirectHelpers(ops)).ops());
            }
        }
    }

    private static boolean stores(List<Op> ops) {
        return Trees.statements(ops).anyMatch(op -> Trees.memory(op).isPresent());
    }

    private List<Op> withDirectHelpers(List<Op> ops) {
        return ops.stream()
                .map(op -> op instanceof Op.Do(Val.Call call)
                                && stores(call.routine().body().ops())
                        ? new Op.Do(new Val.Call(
                                SELF, helpers.computeIfAbsent(call.routine(), this::directHelper), call.arguments()))
                        : Trees.map(op, value -> value, this::withDirectHelpers))
                .toList();
    }

    private Routine directHelper(Routine general) {
        Routine helper = new Routine(general.name() + "_directly", general.role(), general.result());
        helper.parameters().addAll(general.parameters());
        return add(helper, general.body().ops());
    }

    /** The services limit an offset to 32 bits for the sake of a bounds check, and here there is none. */
    private static List<Op> withPlainOffsets(List<Op> ops) {
        return ops.stream()
                .map(op -> Trees.map(op, DirectRoutines::withPlainOffsets, DirectRoutines::withPlainOffsets))
                .toList();
    }

    private static Val withPlainOffsets(Val value) {
        Val changed = Trees.map(value, DirectRoutines::withPlainOffsets);
        if (changed instanceof Val.Use(Service service, Type type, List<Val> arguments)
                && (service == Service.SLOT_OFFSET || service == Service.WRAP)) {
            return arguments
                    .getFirst()
                    .asLong()
                    .with(service == Service.WRAP ? Sign.AND : Sign.SHIFT_LEFT, arguments.getLast());
        }
        return changed;
    }

    /** Has the queue live until after each unchecked access, on every way out. */
    private static List<Op> keepingAlive(List<Op> ops) {
        List<Op> kept = new ArrayList<>();
        boolean pending = false;
        for (Op op : ops) {
            boolean leaves = Trees.statements(List.of(op))
                    .anyMatch(each -> each instanceof Op.Return || each instanceof Op.Jump);
            if (pending && leaves) {
                kept.add(KEEP_ALIVE);
            }
            kept.add(leaves ? Trees.map(op, value -> value, DirectRoutines::keepingAlive) : op);
            pending = !leaves && (pending || isUnchecked(List.of(op)));
        }
        if (pending) {
            kept.add(KEEP_ALIVE);
        }
        return kept;
    }

    private static boolean isUnchecked(List<Op> ops) {
        return Stream.concat(
                        Trees.statements(ops).flatMap(op -> Trees.memory(op).stream()),
                        Trees.parts(ops)
                                .flatMap(part ->
                                        part instanceof Val.Load(Address at) ? Stream.of(at.memory()) : Stream.empty()))
                .anyMatch(Memory.ALL::equals);
    }
}
