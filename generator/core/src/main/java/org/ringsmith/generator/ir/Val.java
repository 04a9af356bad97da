package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.List;

/** A value. Only a {@link Call} or a {@link Use} can have an effect. The default methods build one value from another. */
public sealed interface Val {
    Type type();

    /**
     * A number or a truth.
     *
     * @param isPattern whether its bits matter more than its size
     * @param symbol the member or constant that it was written as, or empty
     */
    record Const(long value, Basic type, boolean isPattern, String symbol) implements Val {
        public static final Const TRUE = new Const(1, BOOL, false, "");
        public static final Const FALSE = new Const(0, BOOL, false, "");
    }

    /** A constant that the runtime names. */
    record Symbol(Group group, String name) implements Val {
        public enum Group {
            STATUS,
            SEND_FLAG,
            WC_FLAG
        }

        @Override
        public Type type() {
            return I32;
        }
    }

    /** A parameter or a local. Two are the same only if they are one object. */
    final class Var implements Val {
        /** The queue whose routine this is. */
        public static final Var SELF = new Var("self", Basic.ANY_QUEUE);

        /** The same queue without its direct form, for a call. */
        public static final Var GENERAL = new Var("general", Basic.ANY_QUEUE);

        private final String name;
        private final Type type;

        public Var(String name, Type type) {
            this.name = name;
            this.type = type;
        }

        public String name() {
            return name;
        }

        @Override
        public Type type() {
            return type;
        }
    }

    /** A value of the context, while a queue is created. */
    record Setting(String name, Type type) implements Val {}

    record Get(Val queue, Field field) implements Val {
        @Override
        public Type type() {
            return field.type();
        }
    }

    record Cell(Val queue, Rows rows, Val row, String column) implements Val {
        @Override
        public Type type() {
            return rows.type();
        }
    }

    /** How many rows there are, or how many bytes a memory has. */
    record Size(Val queue, Part part) implements Val {
        public Size(Part part) {
            this(Var.SELF, part);
        }

        @Override
        public Type type() {
            return part instanceof Rows ? I32 : I64;
        }
    }

    /**
     * While a direct form is created: an address from which so many bytes are the memory's, or nobody's.
     *
     * @param geometry of a ring, the mask and the shift that make an offset of an index; creation holds them against its size
     */
    record Base(Memory memory, long reach, List<Val> geometry) implements Val {
        @Override
        public Type type() {
            return I64;
        }
    }

    /** All of a queue's memory of that name, to copy from. */
    record Bytes(Val queue, Memory memory) implements Val {
        @Override
        public Type type() {
            return Basic.BYTES;
        }
    }

    record Load(Address address) implements Val {
        @Override
        public Type type() {
            return address.type();
        }
    }

    /** The opposite truth, or every bit of a number turned over. */
    record Not(Val operand) implements Val {
        @Override
        public Type type() {
            return operand.type();
        }
    }

    /** {@code unsigned} matters to a division, a shift to the right and an ordering. */
    record Binary(Sign sign, boolean unsigned, Val left, Val right) implements Val {
        @Override
        public Type type() {
            return sign.result(left.type(), right.type());
        }
    }

    /** Between the two widths, or between an enum's member and its code. */
    record Convert(Val operand, Type type) implements Val {}

    record ByteSwap(Val operand, int byteSize, Type type) implements Val {}

    record Select(Val condition, Val then, Val otherwise) implements Val {
        @Override
        public Type type() {
            Type first = then.type();
            return first == I32 ? otherwise.type() : first;
        }
    }

    record Switch(Val subject, List<Case> cases, Val otherwise) implements Val {
        public record Case(List<Const> labels, Val value) {}

        @Override
        public Type type() {
            return cases.stream().anyMatch(each -> each.value().type() == I64) ? I64 : otherwise.type();
        }
    }

    /** Whether a number below 64 is one of these. */
    record InSet(Val subject, List<Const> members) implements Val {
        @Override
        public Type type() {
            return BOOL;
        }
    }

    record Call(Val queue, Routine routine, List<Val> arguments) implements Val {
        @Override
        public Type type() {
            return routine.result();
        }
    }

    record Use(Service service, Type type, List<Val> arguments) implements Val {}

    /** In the narrower type where that reads well. */
    static Const number(long value, String symbol) {
        return new Const(value, value == (int) value && value > -4096 ? I32 : I64, false, symbol);
    }

    static Const number(long value) {
        return number(value, "");
    }

    static Const bits(long value, Basic type) {
        return new Const(type == I32 ? (int) value : value, type, true, "");
    }

    static Val status(String name) {
        return new Symbol(Symbol.Group.STATUS, name);
    }

    default Val with(Sign sign, Val right) {
        return new Binary(sign, false, this, right);
    }

    default Val with(Sign sign, long right) {
        return with(sign, number(right));
    }

    default Val plus(Val right) {
        return with(Sign.ADD, right);
    }

    default Val plus(long amount) {
        return amount == 0 ? this : plus(number(amount));
    }

    default Val minus(Val right) {
        return with(Sign.SUBTRACT, right);
    }

    default Val and(Val mask) {
        return with(Sign.AND, mask);
    }

    default Val shiftedLeft(int distance) {
        return distance == 0 ? this : with(Sign.SHIFT_LEFT, distance);
    }

    /** With zeros shifted in. */
    default Val shiftedRight(Val distance) {
        return new Binary(Sign.SHIFT_RIGHT, true, this, distance);
    }

    default Val shiftedRight(int distance) {
        return distance == 0 ? this : shiftedRight(number(distance));
    }

    /** The unsigned value of the low bits, whatever the higher ones are. */
    default Val unsigned(int bits) {
        if (bits >= Long.SIZE) {
            return asLong();
        }
        return and(bits == 1 ? number(1) : bits(-1L >>> -bits, bits < Integer.SIZE && type() == I32 ? I32 : I64));
    }

    /** The cheapest value that has the same low bits. */
    default Val lowBits(int bits) {
        if (this instanceof Binary(Sign sign, boolean unsigned, Val raw, Const mask)
                && sign == Sign.AND
                && mask.symbol().isEmpty()
                && Long.numberOfTrailingZeros(~mask.value()) >= bits) {
            return raw;
        }
        return bits <= Integer.SIZE && !Trees.arms(this).isEmpty() && choosesNarrow(this) ? asInt() : this;
    }

    private static boolean choosesNarrow(Val value) {
        List<Val> arms = Trees.arms(value);
        return arms.isEmpty()
                ? value.lowBits(Integer.SIZE).type() == I32
                : arms.stream().allMatch(Val::choosesNarrow);
    }

    default Val asLong() {
        if (this instanceof Const(long value, Basic type, boolean isPattern, String symbol)) {
            return new Const(value, I64, isPattern, symbol);
        }
        return type() == I64 ? this : new Convert(this, I64);
    }

    /** The low 32 bits. */
    default Val asInt() {
        if (!Trees.arms(this).isEmpty()) {
            return Trees.mapArms(this, Val::asInt);
        }
        Val low = lowBits(Integer.SIZE);
        if (low instanceof Const(long value, Basic type, boolean isPattern, String symbol)) {
            return new Const((int) value, I32, isPattern, symbol);
        }
        // Masking after narrowing saves a compiler an instruction.
        if (low.type() == I64
                && low instanceof Binary(Sign sign, boolean unsigned, Val raw, Const mask)
                && sign == Sign.AND) {
            return raw.asInt().and(mask.asInt());
        }
        return low.type() == I32 ? low : new Convert(low, I32);
    }

    /** A number as a value of that type. A code that an enum lacks gives none. */
    default Val as(Type wanted) {
        if (wanted instanceof Type.Named named) {
            return new Convert(as(named.code()), named);
        }
        if (wanted == BOOL) {
            return this instanceof Const number
                    ? (number.value() != 0 ? Const.TRUE : Const.FALSE)
                    : with(Sign.NOT_EQUAL, 0);
        }
        return wanted == I32 ? asInt() : this;
    }
}
