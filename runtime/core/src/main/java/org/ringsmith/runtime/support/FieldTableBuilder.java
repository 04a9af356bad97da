package org.ringsmith.runtime.support;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.ObjLongConsumer;
import org.ringsmith.runtime.FieldTable;

/** Gathers a generated class's accessors into a {@link FieldTable}. Each refinement applies to the last field added. */
public final class FieldTableBuilder {

    /** Reads a flag. */
    public interface FlagGetter {
        /** Reads from the layout at the offset. */
        boolean get(MemorySegment segment, long offset);
    }

    /** Writes a flag. */
    public interface FlagSetter {
        /** Writes to the layout at the offset. */
        void set(MemorySegment segment, long offset, boolean value);
    }

    /** Reads a number. */
    public interface Getter {
        /** Reads from the layout at the offset. */
        long get(MemorySegment segment, long offset);
    }

    /** Writes an int. */
    public interface IntSetter {
        /** Writes to the layout at the offset. */
        void set(MemorySegment segment, long offset, int value);
    }

    /** Writes a long. */
    public interface LongSetter {
        /** Writes to the layout at the offset. */
        void set(MemorySegment segment, long offset, long value);
    }

    /** Reads an element. */
    public interface ElementGetter {
        /** Reads from the layout at the offset. */
        long get(MemorySegment segment, long offset, int index);
    }

    /** Writes an element that is an int. */
    public interface IntElementSetter {
        /** Writes to the layout at the offset. */
        void set(MemorySegment segment, long offset, int index, int value);
    }

    /** Writes an element that is a long. */
    public interface LongElementSetter {
        /** Writes to the layout at the offset. */
        void set(MemorySegment segment, long offset, int index, long value);
    }

    private final String layout;
    private final int byteSize;
    private final ObjLongConsumer<MemorySegment> clear;
    private final List<Table.Row> rows = new ArrayList<>();

    /** For the layout of that name and size, which {@code clear} resets. */
    public FieldTableBuilder(String layout, int byteSize, ObjLongConsumer<MemorySegment> clear) {
        this.layout = layout;
        this.byteSize = byteSize;
        this.clear = clear;
    }

    /** Adds a field of one bit. */
    public FieldTableBuilder addFlag(String path, FlagGetter getter, FlagSetter setter) {
        return addLong(path, (segment, offset) -> getter.get(segment, offset) ? 1 : 0, (segment, offset, value) -> {
            Codec.checkFits(layout + "." + path, value, 1);
            setter.set(segment, offset, value != 0);
        });
    }

    /** Adds a field that Java holds in an int. */
    public FieldTableBuilder addInt(String path, Getter getter, IntSetter setter) {
        return addInts(
                path,
                0,
                (segment, offset, index) -> getter.get(segment, offset),
                (segment, offset, index, value) -> setter.set(segment, offset, value));
    }

    /** Adds a field that Java holds in a long. */
    public FieldTableBuilder addLong(String path, Getter getter, LongSetter setter) {
        return addLongs(
                path,
                0,
                (segment, offset, index) -> getter.get(segment, offset),
                (segment, offset, index, value) -> setter.set(segment, offset, value));
    }

    /** Adds an array of bytes, which a dump shows in hex. */
    public FieldTableBuilder addBytes(String path, int count, ElementGetter getter, IntElementSetter setter) {
        addInts(path, count, getter, setter);
        lastField().isBytes = true;
        return this;
    }

    /** Adds an array whose elements Java holds in ints. */
    public FieldTableBuilder addInts(String path, int count, ElementGetter getter, IntElementSetter setter) {
        addLongs(
                path,
                count,
                getter,
                (segment, offset, index, value) -> setter.set(segment, offset, index, (int) value));
        lastField().isInt = true;
        return this;
    }

    /** Adds an array whose elements Java holds in longs. */
    public FieldTableBuilder addLongs(String path, int count, ElementGetter getter, LongElementSetter setter) {
        rows.add(new Table.Field(path, count, getter, setter));
        return this;
    }

    /** Adds a nested layout or, unless {@code count} is 0, an array of them. */
    public FieldTableBuilder addLayout(String path, int byteOffset, int count, FieldTable fields) {
        rows.add(new Table.Nested(path, count, byteOffset, (Table) fields));
        return this;
    }

    /** The field can be negative. */
    public FieldTableBuilder signed() {
        lastField().isSigned = true;
        return this;
    }

    /** The field should hold this value, and a dump says so if it does not. */
    public FieldTableBuilder fixed(long expected) {
        lastField().fixed = expected;
        return this;
    }

    /** The field holds codes of up to 32 bits. */
    public FieldTableBuilder codes(IntFunction<String> describe) {
        return longCodes(code -> code >>> Integer.SIZE == 0 ? describe.apply((int) code) : "unknown");
    }

    /** The field holds codes of up to 64 bits. */
    public FieldTableBuilder longCodes(LongFunction<String> describe) {
        lastField().describe = describe;
        return this;
    }

    /** A dump shows the field or nested layout only when this holds. */
    public FieldTableBuilder onlyIf(FlagGetter selected) {
        rows.getLast().selected = selected;
        return this;
    }

    /** The table of what was added. */
    public FieldTable build() {
        return new Table(layout, byteSize, clear, List.copyOf(rows));
    }

    private Table.Field lastField() {
        return (Table.Field) rows.getLast();
    }
}
