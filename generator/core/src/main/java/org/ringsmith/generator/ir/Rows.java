package org.ringsmith.generator.ir;

import java.util.List;

/** A table of numbers in the host's own memory, all zero at first. */
public final class Rows extends Part {
    private final Basic type;
    private final Val count;
    private final List<String> columns;

    public Rows(String name, Basic type, Val count, List<String> columns) {
        super(name);
        this.type = type;
        this.count = count;
        this.columns = columns;
    }

    public Basic type() {
        return type;
    }

    public Val count() {
        return count;
    }

    public List<String> columns() {
        return columns;
    }
}
