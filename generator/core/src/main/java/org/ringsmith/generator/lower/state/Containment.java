package org.ringsmith.generator.lower.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Geometry;

/**
 * Turns the accesses of one routine into unchecked ones, wherever their form shows that they stay in their region. This
 * is what makes the direct form safe, so it trusts neither the plan nor any counter: an offset in a ring must be that of a slot
 * which is masked or a remainder, or be aligned and masked itself, and one in a record must be a constant. One in a register is cut down to its size. Any other access keeps its checks.
 */
final class Containment {
    /** So much of a slot is enough to know of. */
    private static final int LONGEST_REACH = 4096;

    private final DirectRoutines direct;
    private final Map<Memory, RingMath> rings = new HashMap<>();
    private final Map<Val, Val> definitions = new HashMap<>();

    private record Window(Memory memory, Val base, int byteSize) {}

    Containment(QueueState state, DirectRoutines direct, List<Op> body) {
        this.direct = direct;
        Geometry.ownRings(state.queue()).stream().map(state::ring).forEach(ring -> {
            rings.put(ring.memory(), ring);
            rings.put(ring.region(), ring);
        });
        Trees.statements(body).forEach(op -> {
            if (op instanceof Op.Let let) {
                definitions.put(let.variable(), let.value());
            }
        });
        Trees.statements(body).forEach(op -> {
            if (op instanceof Op.Assign assign) {
                definitions.remove(assign.target());
            }
        });
    }

    List<Op> rewrite(List<Op> ops) {
        return rewrite(ops, Map.of());
    }

    /** {@code outer} has the addresses that are in locals already. */
    private List<Op> rewrite(List<Op> ops, Map<Window, Val> outer) {
        Map<Window, Val> known = new HashMap<>(outer);
        Block block = new Block();
        List<Op> notes = new ArrayList<>();
        for (Op op : ops) {
            if (op instanceof Op.Note) {
                notes.add(op);
            } else {
                // A new local goes above the note of the statement that needs it.
                Op changed = rewrite(op, known, block);
                block.addAll(notes).add(changed);
                notes.clear();
            }
        }
        return block.addAll(notes).ops();
    }

    private Op rewrite(Op op, Map<Window, Val> known, Block before) {
        return switch (op) {
            case Op.Store(Address address, Val value) ->
                new Op.Store(rewrite(address, known, before), rewrite(value, known, before));
            case Op.Let(Val.Var variable, Val value) -> new Op.Let(variable, rewrite(value, known, before));
            case Op.Assign(Val target, Val value) -> new Op.Assign(target, rewrite(value, known, before));
            case Op.Clear(Memory ring, Val at, int byteSize, Val padding) -> {
                Val address = address(new Window(ring, at, byteSize));
                yield address == null ? op : new Op.Clear(Memory.ALL, address, byteSize, padding);
            }
            case Op.Copy copy -> rewrite(copy);
            default -> Trees.map(op, value -> value, nested -> rewrite(nested, known));
        };
    }

    private Val rewrite(Val value, Map<Window, Val> known, Block before) {
        return value instanceof Val.Load(Address address)
                ? new Val.Load(rewrite(address, known, before))
                : Trees.map(value, part -> rewrite(part, known, before));
    }

    private Address rewrite(Address at, Map<Window, Val> known, Block before) {
        Window window = new Window(at.memory(), at.base(), at.window());
        Val address = at.byteOffset() + at.byteSize() <= at.window() ? address(window) : null;
        if (address == null) {
            return at;
        }
        Val named = at.base() instanceof Val.Var offset && definitions.containsKey(offset)
                ? known.computeIfAbsent(window, unused -> before.let(offset.name() + "_address", address))
                : address;
        return new Address(Memory.ALL, named, at.window(), at.byteOffset(), at.byteSize(), at.order());
    }

    /** Bytes that would go round the ring's end are left to the checked copy. */
    private Op rewrite(Op.Copy copy) {
        RingMath ring = Objects.requireNonNull(rings.get(copy.ring()));
        Val at = inside(ring, copy.at(), 1);
        if (at == null
                || Trees.parts(List.of(copy))
                        .anyMatch(part ->
                                part instanceof Val.Get get && get.field().writer() != Field.Writer.CREATION)) {
            return copy;
        }
        Val address = direct.address(base(ring, copy.ring()), at);
        return new Op.If(
                at.plus(copy.length()).with(Sign.LESS_EQUAL, ring.lastOffset().plus(1)),
                List.of(new Op.Copy(copy.from(), copy.offset(), copy.length(), Memory.ALL, address)),
                List.of(copy));
    }

    /** Null if nothing shows that the window lies in its memory. */
    private @Nullable Val address(Window window) {
        Memory memory = window.memory();
        RingMath ring = rings.get(memory);
        if (ring != null) {
            Val offset = inside(ring, window.base(), window.byteSize());
            return offset == null
                    ? pastLead(window, ring, window.base(), 0)
                    : direct.address(base(ring, memory), offset);
        }
        if (memory.kind().isRegister() && !(window.base() instanceof Val.Const)) {
            Val limited =
                    window.base().unsigned(Integer.SIZE).with(Sign.MIN, direct.lastStart(memory, window.byteSize()));
            return direct.address(new Val.Base(memory, window.byteSize(), List.of()), limited);
        }
        if (memory.kind() == Memory.Kind.CALLBACK || !(window.base() instanceof Val.Const start) || start.value() < 0) {
            return null;
        }
        long end = start.value() + window.byteSize();
        long reach = memory.byteSize() instanceof Val.Const size ? Math.max(size.value(), end) : end;
        return direct.address(new Val.Base(memory, reach, List.of()), start);
    }

    /**
     * The address of an offset that is a slot's start, plus a lead that creation has fixed, plus constants; or null. The lead is
     * cut down to what keeps the window in the slot.
     */
    private @Nullable Val pastLead(Window window, RingMath ring, Val offset, long more) {
        if (!(defined(offset) instanceof Val.Binary sum && sum.sign() == Sign.ADD)) {
            return null;
        }
        if (sum.right() instanceof Val.Const number && number.value() >= 0) {
            return pastLead(window, ring, sum.left(), more + number.value());
        }
        if (!(sum.right() instanceof Val.Get lead && lead.field().writer() == Field.Writer.CREATION)
                || more + window.byteSize() > reach(ring)
                || !isInSlot(ring, sum.left(), 0)) {
            return null;
        }
        Val most = Val.number(1)
                .asLong()
                .with(Sign.SHIFT_LEFT, ring.slotSizeLog2())
                .minus(Val.number(more + window.byteSize()));
        return direct.address(
                        base(ring, window.memory()), lead.with(Sign.MAX, 0).with(Sign.MIN, most), sum.left())
                .plus(more);
    }

    private static Val.Base base(RingMath ring, Memory memory) {
        return new Val.Base(memory, reach(ring), List.of(ring.lastSlot(), ring.slotSizeLog2()));
    }

    private static int reach(RingMath ring) {
        return Math.min(Geometry.leastSlot(ring.ring()), LONGEST_REACH);
    }

    /** The same offset, in a form that keeps a window of that size within the ring; or null. */
    private @Nullable Val inside(RingMath ring, Val offset, int window) {
        if (isInSlot(ring, offset, reach(ring) - window)) {
            return offset;
        }
        if (!ring.ring().wrapsByMask() || window > reach(ring) || alignment(ring, offset) < window) {
            return null;
        }
        return argumentOf(Service.WRAP, offset, ring.lastOffset()) != null ? offset : ring.wrapped(offset);
    }

    /** Whether it is where some slot of the ring starts, plus a constant of at most {@code slack}. */
    private boolean isInSlot(RingMath ring, Val offset, long slack) {
        if (defined(offset) instanceof Val.Binary(Sign sign, boolean unsigned, Val start, Val.Const more)
                && sign == Sign.ADD) {
            return more.value() >= 0 && isInSlot(ring, start, slack - more.value());
        }
        Val slot = argumentOf(Service.SLOT_OFFSET, offset, ring.slotSizeLog2());
        return slack >= 0
                && slot != null
                && defined(slot) instanceof Val.Binary masked
                && ((masked.sign() == Sign.AND && masked.right().equals(ring.lastSlot()))
                        || (masked.sign() == Sign.REMAINDER
                                && masked.unsigned()
                                && masked.right().equals(ring.depth())));
    }

    /** A power of two that divides the offset. */
    private long alignment(RingMath ring, Val offset) {
        long found = switch (defined(offset)) {
            case Val.Const number -> Long.lowestOneBit(number.value() | LONGEST_REACH);
            case Val.Convert convert -> alignment(ring, convert.operand());
            case Val.Use use
            when use.service() == Service.WRAP ->
                alignment(ring, use.arguments().getFirst());
            case Val.Use use when argumentOf(Service.SLOT_OFFSET, use, ring.slotSizeLog2()) != null -> reach(ring);
            case Val.Binary sum
            when sum.sign() == Sign.ADD || sum.sign() == Sign.SUBTRACT ->
                Math.min(alignment(ring, sum.left()), alignment(ring, sum.right()));
            case Val.Binary product
            when product.sign() == Sign.MULTIPLY -> alignment(ring, product.left()) * alignment(ring, product.right());
            case Val other ->
                Trees.arms(other).stream()
                        .mapToLong(arm -> alignment(ring, arm))
                        .min()
                        .orElse(1);
        };
        return Math.min(found, LONGEST_REACH);
    }

    /** The first argument, if the value is a use of that service with that second one. */
    private @Nullable Val argumentOf(Service service, Val value, Val second) {
        return defined(value) instanceof Val.Use use
                        && use.service() == service
                        && use.arguments().getLast().equals(second)
                ? use.arguments().getFirst()
                : null;
    }

    private Val defined(Val value) {
        Val definition = value instanceof Val.Var ? definitions.get(value) : null;
        return definition == null ? value : defined(definition);
    }
}
