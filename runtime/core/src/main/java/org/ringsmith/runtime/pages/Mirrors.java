package org.ringsmith.runtime.pages;

import java.lang.foreign.Arena;
import java.util.function.Supplier;

/**
 * Where a reader of requests keeps its own copy of a ring. Generated readers take no arena, and without one the copy is freed
 * only by the garbage collector, which does not feel its size.
 */
public final class Mirrors {
    private static final ScopedValue<Arena> ARENA = ScopedValue.newInstance();

    private Mirrors() {}

    /** Makes a reader whose copies are freed with the arena. */
    public static <T> T in(Arena arena, Supplier<T> reader) {
        return ScopedValue.where(ARENA, arena).call(reader::get);
    }

    /** The arena for the reader that is being made. */
    public static Arena arena() {
        return ARENA.isBound() ? ARENA.get() : Arena.ofAuto();
    }
}
