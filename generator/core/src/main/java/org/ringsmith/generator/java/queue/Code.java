package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.util.Arrays;

/** A Java expression. */
public record Code(CodeBlock text, Binding binding) {
    /** How tightly an expression holds together, loosest first. */
    public enum Binding {
        TERNARY,
        OR,
        AND,
        BITS,
        COMPARISON,
        SHIFT,
        SUM,
        PRODUCT,
        UNARY,
        ATOM
    }

    /** Another expression may stand for a {@code $L}. */
    public static Code of(Binding binding, String format, Object... arguments) {
        Object[] plain = Arrays.stream(arguments)
                .map(argument -> argument instanceof Code code ? code.text : argument)
                .toArray();
        return new Code(CodeBlock.of(format, plain), binding);
    }

    static Code atom(String format, Object... arguments) {
        return of(Binding.ATOM, format, arguments);
    }

    /** In parentheses if it binds less tightly than {@code least}. */
    public CodeBlock atLeast(Binding least) {
        return binding.compareTo(least) >= 0 ? text : CodeBlock.of("($L)", text);
    }

    /** A binary operator. Few readers know how bit operators bind, so their operands are always set off. */
    Code operate(String operator, Binding own, Code right) {
        CodeBlock first = atLeast(
                switch (own) {
                    case OR -> binding == Binding.OR ? own : Binding.BITS;
                    case BITS, SHIFT -> Binding.UNARY;
                    case COMPARISON -> Binding.SUM;
                    default -> own;
                });
        CodeBlock second = right.atLeast(
                switch (own) {
                    case OR -> right.binding == Binding.OR ? own : Binding.BITS;
                    case AND -> own;
                    case COMPARISON -> Binding.SUM;
                    case SUM -> Binding.PRODUCT;
                    default -> Binding.UNARY;
                });
        return of(own, own == Binding.OR || own == Binding.AND ? "$L$W$L $L" : "$L $L $L", first, operator, second);
    }

    Code cast(String javaType) {
        return of(Binding.UNARY, "($L) $L", javaType, atLeast(Binding.UNARY));
    }

    Code commented(String comment) {
        return comment.isEmpty() ? this : of(binding, "$L /* $L */", text, comment);
    }
}
