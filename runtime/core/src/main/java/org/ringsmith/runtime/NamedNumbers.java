package org.ringsmith.runtime;

import java.util.Arrays;

/** The few operands or members that a description adds. It allocates only while it grows. */
final class NamedNumbers {
    private static final String[] NO_NAMES = {};
    private static final long[] NO_NUMBERS = {};

    private String[] names = NO_NAMES;
    private long[] numbers = NO_NUMBERS;
    private int count;

    void clear() {
        count = 0;
    }

    void put(String name, long number) {
        int index = indexOf(name);
        if (index < 0) {
            if (count == names.length) {
                names = Arrays.copyOf(names, count + 4);
                numbers = Arrays.copyOf(numbers, count + 4);
            }
            index = count++;
            names[index] = name;
        }
        numbers[index] = number;
    }

    /** -1 if it is not here. */
    int indexOf(String name) {
        int index = count - 1;
        while (index >= 0 && !names[index].equals(name)) {
            index--;
        }
        return index;
    }

    int count() {
        return count;
    }

    String name(int index) {
        return names[index];
    }

    long number(int index) {
        return numbers[index];
    }
}
