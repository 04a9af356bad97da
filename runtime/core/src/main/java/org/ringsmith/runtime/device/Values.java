package org.ringsmith.runtime.device;

import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.support.Settings;

/** A few numbers by their names in a description. Bools are 0 and 1, enums their codes, and what is not set is 0. */
public final class Values {
    private String[] names = new String[16];
    private long[] numbers = new long[16];
    private int count;
    private final @Nullable Set<String> known;

    /** Makes an empty set that takes any name, so that a misspelt one goes unnoticed. Prefer {@link CompletionWriter#newResults}. */
    public Values() {
        known = null;
    }

    /** Makes an empty set that refuses all names but these. */
    Values(Collection<String> names) {
        known = Set.copyOf(names);
    }

    /** Empties the set, and returns it. */
    public Values clear() {
        count = 0;
        return this;
    }

    /**
     * Sets a value, and returns this set.
     *
     * @throws IllegalArgumentException if this set is from {@link CompletionWriter#newResults}, and the result has no such member
     */
    public Values set(String name, long value) {
        checkKnown(name);
        int index = indexOf(name);
        if (index == names.length) {
            names = Arrays.copyOf(names, 2 * index);
            numbers = Arrays.copyOf(numbers, 2 * index);
        }
        names[index] = name;
        numbers[index] = value;
        count = Math.max(count, index + 1);
        return this;
    }

    void setAll(Values others) {
        for (int i = 0; i < others.count; i++) {
            set(others.names[i], others.numbers[i]);
        }
    }

    /**
     * The value of that name.
     *
     * @throws IllegalArgumentException if this set is from {@link CompletionWriter#newResults}, and the result has no such member
     */
    public long get(String name) {
        checkKnown(name);
        int index = indexOf(name);
        return index < count ? numbers[index] : 0;
    }

    /** The value, which must have been set. */
    long requireOperand(String owner, String name) {
        int index = indexOf(name);
        if (index == count) {
            throw Settings.unknown(owner, "operand", name, Arrays.asList(names).subList(0, count));
        }
        return numbers[index];
    }

    private void checkKnown(String name) {
        if (known != null && !known.contains(name)) {
            throw Settings.unknown("this set", "value", name, known);
        }
    }

    private int indexOf(String name) {
        int index = 0;
        while (index < count && !names[index].equals(name)) {
            index++;
        }
        return index;
    }

    @Override
    public String toString() {
        return IntStream.range(0, count)
                .mapToObj(i -> names[i] + "=0x" + Long.toHexString(numbers[i]))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
