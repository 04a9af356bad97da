package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;

/** What one version of a part did with an example. Rings, regions and queues go by their old names. */
final class Outcome {
    /**
     * A value that was worked out.
     *
     * @param inputs those that it was worked out from
     */
    record Value(BigInteger number, Expr expr, Set<String> inputs, Span source) {}

    record Assigned(Field field, Value value) {}

    /**
     * Bytes that were put somewhere.
     *
     * @param start where in {@code layout} they begin
     * @param layout null for other bytes
     * @param bits of memory, counted from the layout's start
     */
    record Write(
            String target,
            int start,
            int byteSize,
            @Nullable Layout layout,
            Map<String, Assigned> fields,
            BitSet bits,
            String text) {}

    /** A condition that was tested, or a list that was gone through. */
    record Rule(String text, Set<String> inputs, Span source) {}

    final List<Write> appended = new ArrayList<>();
    final List<Write> stored = new ArrayList<>();

    /** Results by member, and whatever else the statements say, such as which request a completion ends. */
    final Map<String, Value> results = new LinkedHashMap<>();

    final Map<String, Value> facts = new LinkedHashMap<>();

    /** How many slots the entry takes in each ring. */
    final Map<String, BigInteger> spans = new HashMap<>();

    final List<Rule> rules = new ArrayList<>();
    boolean leavesRest;
    boolean hasRest;

    /** Its text says why. */
    @Nullable
    Rule refusal;

    List<Write> appendedTo(String ring) {
        return appended.stream().filter(write -> write.target().equals(ring)).toList();
    }

    int size(String ring) {
        return appendedTo(ring).stream().mapToInt(Write::byteSize).sum();
    }

    /** All the bytes that a ring got, without the zeros at their end. */
    BitSet image(String ring) {
        BitSet image = new BitSet();
        int at = 0;
        for (Write write : appendedTo(ring)) {
            int base = at;
            write.bits().stream().forEach(bit -> image.set(base + bit));
            at += 8 * write.byteSize();
        }
        return image;
    }
}
