package org.ringsmith.dsl.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The verbs type that says where a datagram goes. An operand of it stands in the model as one number for each part, such
 * as {@code to.qpn}, so that only what makes signatures has to know of it.
 */
public final class Destination {
    /** An address handle is this many little-endian words of 8 bytes, in the device's own format. */
    public static final int WORDS = 8;

    private static final String WORD = "word";

    private Destination() {}

    /** The parts of an operand: {@code qpn}, {@code qkey}, and then the words of the handle. */
    public static List<Variable> parts(String operand, Origin origin) {
        List<Variable> parts = new ArrayList<>();
        parts.add(new Variable(operand + ".qpn", new ValueType.Int(Range.unsigned(24)), origin));
        parts.add(new Variable(operand + ".qkey", new ValueType.Int(Range.U32), origin));
        for (int i = 0; i < WORDS; i++) {
            parts.add(new Variable(word(operand, i), new ValueType.Int(Range.U64), origin));
        }
        return List.copyOf(parts);
    }

    public static String word(String operand, int index) {
        return operand + "." + WORD + index;
    }

    /** The operand that a variable is a part of, or null if it is an operand by itself. */
    public static @Nullable String operandOf(String variable) {
        int dot = variable.indexOf('.');
        return dot < 0 ? null : variable.substring(0, dot);
    }

    /** The name under which a description declares the variable, be it a part or an operand by itself. */
    public static String declaredName(String variable) {
        return Objects.requireNonNullElse(operandOf(variable), variable);
    }

    public static String memberOf(String part) {
        return part.substring(part.indexOf('.') + 1);
    }

    /** Which word of a handle the variable is, or -1. */
    public static int wordOf(String variable) {
        return variable.contains("." + WORD)
                ? Integer.parseInt(memberOf(variable).substring(WORD.length()))
                : -1;
    }
}
