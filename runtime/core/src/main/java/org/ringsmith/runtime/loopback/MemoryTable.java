package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.RegisteredMemory;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.registration.ArenaHolds;
import org.ringsmith.runtime.registration.Registrable;

/** The registered memory of a loopback device. A key is never used twice, so a stale one always fails. */
final class MemoryTable {
    private final Map<Integer, Registration> regions = new HashMap<>();
    private final boolean strict;
    /** The device's lock, which guards this. */
    private final Lock device;
    /** Null without native access. An arena that was closed too early is then reported when its region is closed. */
    private final @Nullable ArenaHolds holds;

    /** How far an rkey lies above its lkey. Verbs lets them differ, so on a strict device neither passes for the other. */
    private final int rkeyOffset;

    private int lastKey = 0x1000;

    /** The host's own table, for data that comes in completions. Unlike the device's, no request can take a key out. */
    final RegisteredMemory ofHost = new RegisteredMemory();

    MemoryTable(boolean strict, Lock device) {
        this.device = device;
        this.strict = strict;
        this.rkeyOffset = strict ? 1 : 0;
        this.holds = strict && MemoryTable.class.getModule().isNativeAccessEnabled() ? new ArenaHolds() : null;
    }

    MemoryRegion register(MemorySegment memory, int access) {
        if (strict) {
            Registrable.require(memory, access);
            Registrable.requireShared(memory);
            if (!memory.scope().isAlive()) {
                throw new IllegalStateException("the memory's arena is closed");
            }
        } else if (access != MemoryAccess.ALL) {
            Registrable.require(memory, access);
        } else if (!memory.isNative() || memory.isReadOnly()) {
            throw new IllegalArgumentException(
                    "only writable native memory can be registered; allocate it from an Arena");
        }
        if (holds != null) {
            holds.hold(memory);
        }
        lastKey += 1 + rkeyOffset;
        Registration region = new Registration(memory, access, lastKey);
        regions.put(region.key, region);
        if (region.allows(MemoryAccess.LOCAL_WRITE)) {
            ofHost.add(region.key, memory);
        }
        return region;
    }

    /** The peer's bytes that a request names, or null if the key does not open them to that access. */
    @Nullable
    MemorySegment findRemote(long rkey, long address, long length, int access) {
        return find(rkey - rkeyOffset, address, length, access);
    }

    private @Nullable MemorySegment find(long lkey, long address, long length, int access) {
        if (length == 0) {
            return MemorySegment.NULL;
        }
        Registration region = regions.get((int) lkey);
        if (region == null || !region.allows(access) || !region.memory.scope().isAlive()) {
            return null;
        }
        long offset = address - region.memory.address();
        return offset >= 0 && length <= region.memory.byteSize() - offset
                ? region.memory.asSlice(offset, length)
                : null;
    }

    /** Adds the buffers' memory to the list, and says whether their keys cover them all. */
    boolean findAll(SgeList sges, int access, List<MemorySegment> found) {
        for (int i = 0; i < sges.count(); i++) {
            MemorySegment buffer = find(sges.lkey(i), sges.addr(i), Integer.toUnsignedLong(sges.length(i)), access);
            if (buffer == null) {
                return false;
            }
            found.add(buffer);
        }
        return true;
    }

    /** Real devices invalidate only memory windows and the kernel's own regions, and an {@code RdmaDevice} makes neither. */
    boolean invalidate(long key) {
        return !strict && regions.remove((int) key) != null;
    }

    /** Ends every registration. */
    void close() {
        List<Registration> all = List.copyOf(regions.values());
        all.forEach(Registration::end);
        all.forEach(Registration::requireArenaOpen);
    }

    private final class Registration implements MemoryRegion {
        private final MemorySegment memory;
        private final int access;
        private final int key;
        private volatile boolean closed;

        Registration(MemorySegment memory, int access, int key) {
            this.memory = memory;
            this.access = access;
            this.key = key;
        }

        boolean allows(int wanted) {
            return (access & wanted) == wanted;
        }

        @Override
        public MemorySegment segment() {
            return memory;
        }

        @Override
        public int lkey() {
            if (strict && closed) {
                throw new IllegalStateException("the memory region is closed");
            }
            return key;
        }

        @Override
        public int rkey() {
            return lkey() + rkeyOffset;
        }

        @Override
        public void close() {
            // The device's thread may be copying, and the caller may free the memory as soon as this returns.
            device.lock();
            try {
                if (!closed) {
                    end();
                    requireArenaOpen();
                }
            } finally {
                device.unlock();
            }
        }

        void end() {
            closed = true;
            regions.remove(key);
            ofHost.remove(key);
            if (holds != null) {
                holds.release(memory);
            }
        }

        void requireArenaOpen() {
            if (strict && !memory.scope().isAlive()) {
                throw new IllegalStateException(
                        "an arena was closed while its memory was registered, which a real device"
                                + " refuses; close the region or the device first");
            }
        }
    }
}
