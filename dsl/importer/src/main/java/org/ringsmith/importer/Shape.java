package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.importer.c.CType;

/** A type as an element and the lengths of its dimensions, outermost first. */
record Shape(CType element, List<Long> lengths) {
    static Shape of(CType type) {
        List<Long> lengths = new ArrayList<>();
        CType element = type.plain();
        while (element instanceof CType.Array array) {
            lengths.add(array.count());
            element = array.element().plain();
        }
        return new Shape(element, lengths);
    }

    boolean isArray() {
        return !lengths.isEmpty();
    }

    /** All its elements, or 0 if it is no array. */
    long count() {
        return lengths.stream().reduce((a, b) -> a * b).orElse(0L);
    }
}
