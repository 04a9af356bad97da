package org.ringsmith.runtime.device;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A few numbers by their names in a description. Bools are 0 and 1, enums their codes, and what is not set is 0. */
public final class Values {
    private String[] names = new String[16];
    private long[] numbers = new long[16];
    private int count;

    /** Makes an empty set. */
    public Values() {}

    /** Empties the set, and returns it. */
    public Values clear() {
        count = 0;
        return this;
    }

    /** Sets a value, and returns this set. */
    public Values set(String name, long value) {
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

    /** The value of that name. */
    public long get(String name) {
        int index = indexOf(name);
        return index < count ? numbers[index] : 0;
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
