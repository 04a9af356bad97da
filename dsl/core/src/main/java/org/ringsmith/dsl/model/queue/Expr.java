package org.ringsmith.dsl.model.queue;

import java.math.BigInteger;
import java.util.List;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;

/**
 * An exact integer expression. A bool is 0 or 1, and an enum member its code. Unless the request or completion is
 * refused, every value, intermediate ones too, lies within -2^63 to 2^64 - 1, except under a {@link Slice}. Its sign may
 * depend on the path.
 *
 * <p>Expressions are the keys of the range analysis, so the common ones hash only what is quick to hash.
 */
public sealed interface Expr {
    Literal TRUE = new Literal(BigInteger.ONE, "");
    Literal FALSE = new Literal(BigInteger.ZERO, "");

    /**
     * A number.
     *
     * @param symbol the enum member or constant that it was written as, or empty
     */
    record Literal(BigInteger value, String symbol) implements Expr {
        @Override
        public int hashCode() {
            return value.hashCode();
        }
    }

    /** A value from outside. */
    sealed interface Input extends Expr {
        Source source();

        /** The operand, context value, parameter or member that this is, or is a part of. */
        String variable();

        /** As a description spells it: {@code rkey}, or {@code data.length}. */
        String name();

        /** The declared range. */
        Range range();

        /** The same value, as it is seen from elsewhere. */
        default Input from(Source other) {
            return switch (this) {
                case Named named -> new Named(other, named.name(), named.range());
                case PayloadLength length -> new PayloadLength(other, length.variable());
                case PayloadInline inline -> new PayloadInline(other, inline.variable());
            };
        }
    }

    /** A whole variable that holds one number. */
    record Named(Source source, String name, Range range) implements Input {
        @Override
        public String variable() {
            return name;
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /** How many bytes a payload has, in its SGEs or inline. */
    record PayloadLength(Source source, String variable) implements Input {
        /** The sum of up to 2^31 lengths of 32 bits. */
        private static final Range RANGE = Range.unsigned(63);

        @Override
        public String name() {
            return variable + ".length";
        }

        @Override
        public Range range() {
            return RANGE;
        }

        @Override
        public int hashCode() {
            return variable.hashCode();
        }
    }

    /** Whether a payload is bytes, and not SGEs. */
    record PayloadInline(Source source, String variable) implements Input {
        @Override
        public String name() {
            return variable + ".inline";
        }

        @Override
        public Range range() {
            return Range.BIT;
        }

        @Override
        public int hashCode() {
            return ~variable.hashCode();
        }
    }

    enum Source {
        /** Of the request being written. In {@code publish}, of the last request that had it, or zero. */
        OPERAND,
        /** Of the queue's own context. */
        CONTEXT,
        /** Of an action. */
        PARAMETER,
        /** An operand of the request that a completion ends; zero if its kind lacks it. */
        ENDED_OPERAND,
        /** Of the context of the queue that {@code ends} names. */
        ENDED_CONTEXT,
        /** A member of the result, assigned earlier on this path. */
        RESULT
    }

    /** The value of a field of the completion entry, with its encoding applied. */
    record Read(Field field) implements Expr {
        @Override
        public int hashCode() {
            return field.path().hashCode();
        }
    }

    /** As {@link Read}, of the entry's second slot. */
    record ReadExtension(Field field) implements Expr {}

    /**
     * The value of a record's field, as the {@link PublishStmt.Read} before it has found it.
     *
     * @param serial tells the loads of one block apart, since the device may change the field between them
     */
    record Load(Region region, Field field, int serial) implements Expr {
        @Override
        public int hashCode() {
            return serial;
        }
    }

    /** A counter of the queue's own: now, which in an entry is before its request, or as it was last published. */
    record CounterValue(String counter, boolean published, Range range) implements Expr {}

    /** How many items the {@code for} that binds {@code variable} has visited before this one. */
    record ItemIndex(String variable, String name) implements Expr {}

    /** Whether this is the first of the requests that one completion ends. */
    record FirstEnded() implements Expr {}

    record Count(Items items) implements Expr {}

    /**
     * An item at a fixed place; the request is refused if the list is shorter.
     *
     * @param member {@code addr}, {@code length} or {@code lkey} of an SGE; empty for an integer or a byte
     */
    record Element(Items items, int index, String member, Range range) implements Expr {}

    /** The item that a {@code for} or {@code where} has bound to {@code variable}; {@code member} as in Element. */
    record Item(String variable, String member, Range range) implements Expr {}

    /** A property of one of the queue's own rings; in {@code publish}, as the batch's last entry saw it. */
    record RingValue(String ring, Property property) implements Expr {}

    enum Property {
        INDEX,
        NEXT,
        SLOT,
        SPAN,
        SIZE,
        TAG,
        /** In a linked pool, the slot that the next request will take. */
        LINK
    }

    /** The owner bit of this entry of the queue's ring of entries. */
    record Phase(boolean firstLap) implements Expr {}

    /** Whether the batch is one request, and none was refused. */
    record Alone() implements Expr {}

    /** Whether the request that the queue accepted last, in whatever batch, was of this kind. */
    record Follows(String kind) implements Expr {}

    /** Whether this shared queue is attached to the completion queue under the key. */
    record Serves(String queue, Expr key) implements Expr {}

    /** How often an action has been called before; a counter. */
    record Calls(String action) implements Expr {}

    record Not(Expr operand) implements Expr {}

    record Binary(Operator operator, Expr left, Expr right) implements Expr {
        @Override
        public int hashCode() {
            return (31 * left.hashCode() + right.hashCode()) * 31
                    + operator.name().hashCode();
        }
    }

    /** Negation is subtraction from 0. Division, remainder and UNITS have a left side >= 0 and a right side >= 1. */
    enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        REMAINDER,
        /** Division that rounds up. */
        UNITS,
        MIN,
        MAX,
        /** The least power of two that is at least both sides, which are below 2^62. */
        POWER_OF_TWO,
        BIT_AND,
        BIT_OR,
        BIT_XOR,
        AND,
        OR,
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_EQUAL,
        GREATER,
        GREATER_EQUAL
    }

    /** Whether the subject equals one of the values: a pattern of a {@code match}. */
    record OneOf(Expr subject, List<Literal> values) implements Expr {}

    record Conditional(Expr condition, Expr then, Expr otherwise) implements Expr {}

    /** Bits {@code high} to {@code low}. A counter that is assigned to a field is always wrapped in one. */
    record Slice(Expr operand, int high, int low) implements Expr {}

    /** The operand; the request or completion is refused where this is evaluated and it lies outside the range. */
    record Checked(Expr operand, Range range) implements Expr {}

    /** A call of a map or an error table; it refuses as Checked does where the table has no value. */
    record Lookup(Mapping mapping, List<Expr> arguments) implements Expr {
        @Override
        public int hashCode() {
            return 31 * mapping.name().hashCode() + arguments.hashCode();
        }
    }
}
