package org.ringsmith.runtime;

import java.util.Arrays;
import java.util.Objects;

/** A reusable holder for the completions of one bulk poll. */
public final class WcList {
    private final Wc[] completions;
    private int count;

    /** Makes a list that takes up to {@code capacity} completions in one poll. */
    public WcList(int capacity) {
        completions = new Wc[capacity];
        Arrays.setAll(completions, _ -> new Wc());
    }

    /** The most that one poll gives. */
    public int capacity() {
        return completions.length;
    }

    /** How many the last poll gave. */
    public int count() {
        return count;
    }

    /** A completion of the last poll. The next poll overwrites it. */
    public Wc get(int index) {
        return completions[Objects.checkIndex(index, count)];
    }

    /** Empties the list. */
    public void clear() {
        count = 0;
    }

    /** Appends a holder, for a completion queue to fill. */
    public Wc add() {
        Wc holder = completions[count];
        count++;
        return holder;
    }
}
