package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.RegisteredMemory;
import org.ringsmith.runtime.SgeList;

/** The registered memory of a loopback device. A key is never used twice, so a stale one always fails. */
final class MemoryTable {
    private final Map<Integer, Registration> regions = new ConcurrentHashMap<>();
    private int lastKey = 0x1000;

    /** The host's own table, for data that comes in completions. Unlike the device's, no request can take a key out. */
    final RegisteredMemory ofHost = new RegisteredMemory();

    MemoryRegion register(MemorySegment memory) {
        if (!memory.isNative() || memory.isReadOnly()) {
            throw new IllegalArgumentException(
                    "only writable native memory can be registered; allocate it from an Arena");
        }
        Registration region = new Registration(memory, ++lastKey);
        regions.put(region.key, region);
        ofHost.add(region.key, memory);
        return region;
    }

    /** The bytes that a request names, or null if the key does not cover them. */
    @Nullable
    MemorySegment find(long key, long address, long length) {
        if (length == 0) {
            return MemorySegment.NULL;
        }
        Registration region = regions.get((int) key);
        if (region == null || !region.memory.scope().isAlive()) {
            return null;
        }
        long offset = address - region.memory.address();
        return offset >= 0 && length <= region.memory.byteSize() - offset
                ? region.memory.asSlice(offset, length)
                : null;
    }

    /** Adds the buffers' memory to the list, and says whether their keys cover them all. */
    boolean findAll(SgeList sges, List<MemorySegment> found) {
        for (int i = 0; i < sges.count(); i++) {
            MemorySegment buffer = find(sges.lkey(i), sges.addr(i), Integer.toUnsignedLong(sges.length(i)));
            if (buffer == null) {
                return false;
            }
            found.add(buffer);
        }
        return true;
    }

    boolean invalidate(long key) {
        return regions.remove((int) key) != null;
    }

    private final class Registration implements MemoryRegion {
        private final MemorySegment memory;
        private final int key;

        Registration(MemorySegment memory, int key) {
            this.memory = memory;
            this.key = key;
        }

        @Override
        public MemorySegment segment() {
            return memory;
        }

        @Override
        public int lkey() {
            return key;
        }

        @Override
        public int rkey() {
            return key;
        }

        @Override
        public void close() {
            invalidate(key);
            ofHost.remove(key);
        }
    }
}
