package org.ringsmith.generator.ir;

import org.jspecify.annotations.Nullable;

/** One value that a queue holds. */
public final class Field extends Part {
    /** Who writes it last. */
    public enum Writer {
        CREATION,
        POSTER,
        POLLER,
        /** Whichever thread closes the memory. */
        CLOSER
    }

    private final Type type;
    private final Writer writer;
    private final @Nullable Val initial;
    private final String doc;

    /** With no {@code initial} value it starts as zero. */
    public Field(String name, Type type, Writer writer, @Nullable Val initial, String doc) {
        super(name);
        this.type = type;
        this.writer = writer;
        this.initial = initial;
        this.doc = doc;
    }

    public Type type() {
        return type;
    }

    public Writer writer() {
        return writer;
    }

    public @Nullable Val initial() {
        return initial;
    }

    public String doc() {
        return doc;
    }
}
