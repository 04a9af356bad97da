package org.ringsmith.dsl.model;

/** A named, typed input: an operand, a map's key or an action's parameter. */
public record Variable(String name, ValueType type, Origin origin) {}
