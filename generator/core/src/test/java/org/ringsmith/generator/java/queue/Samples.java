package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;

/** Random values of a description's types, which favour the edges, and their forms in Java. */
record Samples(Random random) {
    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    BigInteger in(Range range) {
        BigInteger count = range.max().subtract(range.min()).add(BigInteger.ONE);
        BigInteger value = switch (random.nextInt(8)) {
            case 0 -> range.min();
            case 1 -> range.max();
            case 2, 3 -> BigInteger.valueOf(random.nextInt(12) - 3);
            case 4 -> BigInteger.ONE.shiftLeft(random.nextInt(range.bits() + 1));
            case 5 -> new BigInteger(random.nextInt(range.bits() + 1), random);
            default -> new BigInteger(80, random);
        };
        return range.contains(value) ? value : range.min().add(value.mod(count));
    }

    BigInteger of(ValueType type) {
        return type instanceof ValueType.Named(Enumeration named)
                ? Range.unsignedValue(oneOf(named.members()).value())
                : in(type.range());
    }

    /** The value as an argument of that Java type. */
    static Object argument(Class<?> type, BigInteger value) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .filter(member -> isSame(member, value))
                    .findFirst()
                    .orElseThrow();
        }
        return switch (type.getName()) {
            case "boolean" -> (Object) (value.signum() != 0);
            case "int" -> (Object) value.intValue();
            default -> (Object) value.longValue();
        };
    }

    /** Whether a Java value stands for that number. */
    static boolean isSame(Object java, BigInteger value) {
        return switch (java) {
            case Boolean truth -> Meaning.truth(truth).equals(value);
            case Integer number -> number == value.intValue() && value.bitLength() <= Integer.SIZE;
            case Long number -> number == value.longValue();
            default -> isSame(LiveQueue.call(java, "code"), value);
        };
    }
}
