package org.ringsmith.runtime.support;

import java.util.Collection;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks the values of a generated context. Each method throws {@link IllegalArgumentException}. */
public final class Settings {
    private Settings() {}

    /** The setting, which must be given and lie in the range. */
    public static long get(Map<String, Long> settings, String name, long min, long max) {
        Long value = settings.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the setting " + name + " is missing, and has no default");
        }
        return inRange(name, value, min, max);
    }

    /** The setting, or the fallback if it is not given; either must lie in the range. */
    public static long get(Map<String, Long> settings, String name, long min, long max, long fallback) {
        return inRange(name, settings.getOrDefault(name, fallback), min, max);
    }

    /** Refuses a setting whose name is not among the known ones. {@code owner} says whose they are. */
    public static void refuseOthers(String owner, Map<String, Long> settings, Collection<String> known) {
        for (String name : new TreeSet<>(settings.keySet())) {
            if (!known.contains(name)) {
                throw unknown(owner, "setting", name, known);
            }
        }
    }

    /** The refusal of a name, such as "Qp has no setting 'dept'; it has depth, qpn". It is returned, not thrown. */
    public static IllegalArgumentException unknown(String owner, String what, String name, Collection<String> known) {
        return new IllegalArgumentException(owner + " has no " + what + " '" + name + "'; it has "
                + (known.isEmpty() ? "none" : String.join(", ", new TreeSet<>(known))));
    }

    /** The value, if it lies in the range. A range whose {@code min} is above its {@code max} reaches past 2^63. */
    public static long inRange(String name, long value, long min, long max) {
        if (Long.compareUnsigned(value - min, max - min) > 0) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be from " + min + " to "
                    + (max < min ? Long.toUnsignedString(max) : Long.toString(max)));
        }
        return value;
    }

    /** Checks a ring's depth or slot size. */
    public static void powerOfTwo(String name, long value) {
        if (Long.bitCount(value) != 1) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be a power of two");
        }
    }

    /** The least power of two that is at least both values, which are below 2^62. */
    public static long powerOfTwoAtLeast(long a, long b) {
        long least = Math.max(a, b);
        return least <= 1 ? 1 : Long.highestOneBit(least - 1) << 1;
    }

    /** Checks a rule that ties several settings. */
    public static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("the settings break the rule " + rule);
        }
    }

    /** The enum constant that a setting's code gave, if there was one. */
    public static <E> E known(String name, @Nullable E value) {
        if (value == null) {
            throw new IllegalArgumentException(name + " is no code of its enum");
        }
        return value;
    }
}
