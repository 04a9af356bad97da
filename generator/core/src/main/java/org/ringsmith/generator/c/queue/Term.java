package org.ringsmith.generator.c.queue;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Type;

/**
 * A C expression. Every number is unsigned, so arithmetic wraps as the IR's does.
 *
 * @param width of its C type, which may be narrower than the value that it stands for if the rest are zeros
 */
record Term(String text, Binding binding, Width width) {
    /** From loose to tight. */
    enum Binding {
        TERNARY,
        EITHER,
        BOTH,
        BITS,
        COMPARISON,
        SHIFT,
        SUM,
        PRODUCT,
        UNARY
    }

    enum Width {
        /** A truth, a pointer or a struct. */
        NONE,
        /** A small constant with no suffix, which takes the type of what it meets. */
        LITERAL,
        U32,
        U64;

        static Width of(Type type) {
            Type number = type instanceof Type.Named named ? named.code() : type;
            return number == Basic.I64 ? U64 : number == Basic.I32 ? U32 : NONE;
        }

        Width or(Width other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    static Term atom(String text, Width width) {
        return new Term(text, Binding.UNARY, width);
    }

    static Term call(String function, Width width, Object... arguments) {
        return atom(
                Stream.of(arguments).map(Object::toString).collect(Collectors.joining(", ", function + "(", ")")),
                width);
    }

    String atLeast(Binding least) {
        return binding.compareTo(least) >= 0 ? text : "(" + text + ")";
    }

    Term cast(String type, Width result) {
        return atom("(" + type + ")" + atLeast(Binding.UNARY), result);
    }

    /** The same number, in exactly that type. */
    Term as(Width wanted) {
        if (width == wanted) {
            return this;
        }
        if (width == Width.LITERAL) {
            return atom(text.replaceFirst("^\\w+", wanted == Width.U64 ? "$0ul" : "$0u"), wanted);
        }
        return cast(wanted == Width.U64 ? "uint64_t" : "uint32_t", wanted);
    }

    /** Its low 32 bits. */
    Term narrow() {
        return width == Width.U64 ? as(Width.U32) : this;
    }

    /** Only arithmetic and chains of one operator go without parentheses, since compilers ask for them elsewhere. */
    Term operate(String operator, Binding level, Term right, Width result, boolean chains) {
        Binding tighter = switch (level) {
            case TERNARY, EITHER, BOTH -> Binding.BITS;
            case COMPARISON -> Binding.SHIFT;
            case SUM -> Binding.PRODUCT;
            case BITS, SHIFT, PRODUCT, UNARY -> Binding.UNARY;
        };
        return new Term(
                (chains ? text : atLeast(tighter)) + " " + operator + " " + right.atLeast(tighter), level, result);
    }

    @Override
    public String toString() {
        return text;
    }
}
