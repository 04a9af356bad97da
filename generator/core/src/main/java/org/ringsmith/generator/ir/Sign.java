package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;

/** The operators between two values. Numbers of different types meet in the wider one. */
public enum Sign {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    /** The second truth is evaluated only if the first does not decide. */
    BOTH,
    EITHER,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL;

    Type result(Type left, Type right) {
        return switch (this) {
            case BOTH, EITHER, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> BOOL;
            case SHIFT_LEFT, SHIFT_RIGHT -> left;
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, MIN, MAX, AND, OR, XOR -> left == I64 ? left : right;
        };
    }
}
