package org.ringsmith.dsl.model;

import java.math.BigInteger;

/**
 * A named, typed input: an operand, a map's key or an action's parameter.
 *
 * @param fallback what it is for a caller of a version before {@code since}; a list is empty then
 */
public record Variable(String name, ValueType type, int since, BigInteger fallback, Origin origin)
        implements Versioned {

    public Variable(String name, ValueType type, Origin origin) {
        this(name, type, FIRST, BigInteger.ZERO, origin);
    }
}
