package org.ringsmith.generator.java;

import com.palantir.javapoet.CodeBlock;
import java.util.List;

/**
 * An int or long expression.
 *
 * @param tight whether it needs no parentheses as an operand
 */
record Operand(CodeBlock code, Primitive type, boolean tight) {

    static Operand of(Primitive type, String format, Object... arguments) {
        return new Operand(CodeBlock.of(format, arguments), type, true);
    }

    /** The terms joined by {@code |}, one to a line if there are several. */
    static Operand union(List<Operand> terms) {
        if (terms.size() == 1) {
            return terms.getFirst();
        }
        CodeBlock joined = terms.stream().map(Operand::enclosed).collect(CodeBlock.joining("\n| "));
        return new Operand(joined, terms.getFirst().type, false);
    }

    CodeBlock enclosed() {
        return tight ? code : CodeBlock.of("($L)", code);
    }

    Operand apply(String operator, Object right) {
        return new Operand(CodeBlock.of("$L $L $L", enclosed(), operator, right), type, false);
    }

    Operand shift(String operator, int distance) {
        return distance == 0 ? this : apply(operator, distance);
    }

    Operand and(long mask) {
        return apply("&", type.hex(mask));
    }

    /** Converts; an int whose sign bit may be set must say so, to be widened with zeros. */
    Operand as(Primitive target, boolean usesSignBit) {
        if (target == type) {
            return this;
        }
        return target == Primitive.LONG && usesSignBit
                ? of(target, "$T.toUnsignedLong($L)", Integer.class, code)
                : of(target, "($T) $L", target.type(), enclosed());
    }
}
