package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;

/**
 * A Java expression with an exact value.
 *
 * @param loose a cheaper expression for it, of which only the low {@code looseBits} are right
 */
record Code(
        CodeBlock text,
        Binding binding,
        Type type,
        @Nullable Code loose,
        int looseBits) {

    /** How tightly an expression holds together, loosest first. */
    enum Binding {
        TERNARY,
        OR,
        AND,
        BITS,
        COMPARISON,
        SHIFT,
        SUM,
        PRODUCT,
        SWITCH,
        UNARY,
        ATOM;

        Binding tighter() {
            return Arrays.stream(values())
                    .filter(other -> other.compareTo(this) > 0)
                    .findFirst()
                    .orElse(this);
        }
    }

    static Code of(Type type, Binding binding, String format, Object... arguments) {
        Object[] plain = Arrays.stream(arguments)
                .map(argument -> argument instanceof Code code ? code.text : argument)
                .toArray();
        return new Code(CodeBlock.of(format, plain), binding, type, null, 0);
    }

    static Code atom(Type type, String format, Object... arguments) {
        return of(type, Binding.ATOM, format, arguments);
    }

    static Code number(long value) {
        String digits = value > -4096 && value <= 4096 ? Long.toString(value) : hex(value);
        boolean small = value == (int) value && value > -4096;
        return of(small ? Type.INT : Type.LONG, value < 0 ? Binding.UNARY : Binding.ATOM, small ? "$L" : "$LL", digits);
    }

    /** A pattern of bits, in hex. */
    static Code bits(long value, Type type) {
        return type == Type.LONG ? atom(type, "$LL", hex(value)) : atom(type, "$L", hex(value & 0xffff_ffffL));
    }

    static String hex(long value) {
        return "0x" + Long.toHexString(value).replaceAll("(?<=.)(?=(.{4})+$)", "_");
    }

    /** The unsigned value of the low bits of an expression whose higher bits may be anything. */
    static Code unsigned(Code raw, int bits) {
        if (bits >= Long.SIZE) {
            return raw.asLong();
        }
        Code mask = bits(-1L >>> -bits, bits < Integer.SIZE && raw.type == Type.INT ? Type.INT : Type.LONG);
        Code exact = raw.operate("&", Binding.BITS, bits == 1 ? number(1) : mask);
        return exact.orLoosely(raw, bits);
    }

    Code orLoosely(Code cheaper, int rightBits) {
        return new Code(text, binding, type, cheaper, rightBits);
    }

    /** The cheapest expression that is right in that many low bits. */
    Code lowBits(int bits) {
        return loose != null && looseBits >= bits ? loose : this;
    }

    /** In parentheses if it binds less tightly than {@code least}. */
    CodeBlock atLeast(Binding least) {
        return binding.compareTo(least) >= 0 ? text : CodeBlock.of("($L)", text);
    }

    /** A binary operator. Few readers know how bit operators bind, so their operands are always set off. */
    Code operate(String operator, Binding own, Code right) {
        boolean onBits = own == Binding.BITS || own == Binding.SHIFT;
        Binding tighter = onBits ? Binding.UNARY : own.tighter();
        if (own == Binding.COMPARISON) {
            tighter = Binding.SUM;
        }
        Binding ofLeft = onBits || own == Binding.COMPARISON ? tighter : own;
        if (own == Binding.OR) {
            ofLeft = binding == Binding.OR ? own : Binding.BITS;
            tighter = right.binding == Binding.OR ? own : Binding.BITS;
        }
        if (own == Binding.AND) {
            tighter = own;
        }
        Type result = switch (own) {
            case OR, AND, COMPARISON -> Type.BOOLEAN;
            case SHIFT -> type;
            default -> type == Type.LONG || right.type == Type.LONG ? Type.LONG : Type.INT;
        };
        String space = own == Binding.OR || own == Binding.AND ? "$W" : " ";
        return of(result, own, "$L" + space + "$L $L", atLeast(ofLeft), operator, right.atLeast(tighter));
    }

    Code shifted(String operator, int distance) {
        return distance == 0 ? this : operate(operator, Binding.SHIFT, number(distance));
    }

    Code plus(long amount) {
        return amount == 0 ? this : operate("+", Binding.SUM, number(amount));
    }

    Code cast(Type result, String javaType) {
        return of(result, Binding.UNARY, "($L) $L", javaType, atLeast(Binding.UNARY));
    }

    Code asLong() {
        if (type == Type.LONG) {
            return this;
        }
        return text.toString().matches("[0-9][0-9a-fx_]*") ? atom(Type.LONG, "$LL", text) : cast(Type.LONG, "long");
    }

    /** The low 32 bits. */
    Code asInt() {
        Code low = lowBits(Integer.SIZE);
        return low.type == Type.INT ? low : low.cast(Type.INT, "int");
    }

    /** As an {@code int} if that holds the range. */
    Code narrowed(Range range) {
        return type == Type.LONG && ExprPrinter.JAVA_INT.contains(range) ? cast(Type.INT, "int") : this;
    }

    Code commented(String comment) {
        return comment.isEmpty() ? this : of(type, binding, "$L /* $L */", text, comment);
    }

    String javaType() {
        return type.name().toLowerCase(Locale.ROOT);
    }
}
