package org.ringsmith.runtime.support;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the members of a layout's value that lie in unions, and refuses those that contradict a tag or each other. */
public final class Alternatives {
    private record Given(String name, Runnable write) {}

    private final MemorySegment segment;
    private final long offset;
    private final int size;
    private final List<Given> given = new ArrayList<>();
    private final List<Runnable> checks = new ArrayList<>();

    /** For the layout of that size at that offset. */
    public Alternatives(MemorySegment segment, long offset, int size) {
        this.segment = segment;
        this.offset = offset;
        this.size = size;
    }

    /** A member that may be left null. */
    public <T> void optional(String name, @Nullable T value, Consumer<T> writer) {
        if (value != null) {
            given.add(new Given(name, () -> writer.accept(value)));
        }
    }

    /** A member that may be left null, and must be unless the bytes select it. */
    public <T> void optional(
            String name, @Nullable T value, FieldTableBuilder.FlagGetter selected, Consumer<T> writer) {
        optional(name, value, writer);
        checks.add(() -> {
            if (value != null && !selected.get(segment, offset)) {
                throw new IllegalArgumentException(name + " must be null, since the other fields do not select it");
            }
        });
    }

    /** A member that is given exactly when the bytes select it. */
    public <T> void tagged(String name, @Nullable T value, FieldTableBuilder.FlagGetter selected, Consumer<T> writer) {
        optional(name, value, selected, writer);
        checks.add(() -> {
            if (value == null && selected.get(segment, offset)) {
                throw new IllegalArgumentException(name + " must be given, since the tag selects it");
            }
        });
    }

    /** Writes the members that were given. */
    public void write() {
        given.forEach(member -> member.write().run());
        checks.forEach(Runnable::run);
        byte[] all = bytes();
        for (Given member : given) {
            member.write().run();
            if (!Arrays.equals(all, bytes())) {
                throw new IllegalArgumentException(
                        member.name() + " contradicts another alternative of its union: leave one of them null");
            }
        }
    }

    private byte[] bytes() {
        return segment.asSlice(offset, size).toArray(Codec.U8);
    }
}
