package org.ringsmith.dsl.model;

import java.math.BigInteger;

public record Constant(String name, BigInteger value, Origin origin) {}
