package org.ringsmith.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The memory and doorbell calls of a QP or a completion queue, by their names in the description. */
public final class Regions {
    private final Map<String, MemorySegment> segments = new HashMap<>();
    private final Map<String, Doorbell> doorbells = new HashMap<>();
    private boolean mayCombineWrites = true;
    private RegisteredMemory memory = new RegisteredMemory();

    /** Makes an empty set. */
    public Regions() {}

    /** Allocates zeroed memory for each ring, record and register. Callbacks are left for the caller to add. */
    public static Regions allocate(List<RegionSpec> specs, Arena arena) {
        Regions regions = new Regions().withoutWriteCombining();
        for (RegionSpec spec : specs) {
            if (spec.kind() != RegionSpec.Kind.CALLBACK) {
                regions.put(spec.name(), arena.allocate(spec.byteSize(), 64));
            }
        }
        return regions;
    }

    /** Adds or replaces a ring, record or register, and returns this. */
    public Regions put(String name, MemorySegment memory) {
        segments.put(name, memory);
        return this;
    }

    /** Adds or replaces a callback, and returns this. */
    public Regions put(String name, Doorbell doorbell) {
        doorbells.put(name, doorbell);
        return this;
    }

    /**
     * Declares that no region is mapped as write-combining memory, and returns this. Queues then leave out the two full
     * fences around each store to a {@code combining register}.
     */
    public Regions withoutWriteCombining() {
        mayCombineWrites = false;
        return this;
    }

    /** False once {@link #withoutWriteCombining()} has been called, as it has for what {@link #allocate} gives. */
    public boolean mayCombineWrites() {
        return mayCombineWrites;
    }

    /** Says where a completion queue may copy the data that comes inside a completion, and returns this. */
    public Regions withMemory(RegisteredMemory registered) {
        memory = registered;
        return this;
    }

    /** What {@link #withMemory} has set. Until then it is an empty table, so that no memory can be reached. */
    public RegisteredMemory memory() {
        return memory;
    }

    /**
     * The memory of that name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public MemorySegment segment(String name) {
        return find(segments, "region", name);
    }

    /**
     * The callback of that name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Doorbell doorbell(String name) {
        return find(doorbells, "callback", name);
    }

    private static <T> T find(Map<String, T> known, String what, String name) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException(
                    "the " + what + " '" + name + "' is missing; given are " + new TreeSet<>(known.keySet()));
        }
        return found;
    }
}
