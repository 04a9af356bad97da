package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a completion queue may write to, by local key. Some devices put a short message inside its completion,
 * and leave it to the host to copy it to the request's buffers. The queue makes that copy only through this table, so a
 * wrong address or key gives {@link WcStatus#LOC_PROT_ERR}, as it does when the device writes.
 *
 * <p>An {@link RdmaDevice} keeps its own. Code that creates queues itself passes one to {@link Regions#withMemory}, and
 * adds what it registers. Any thread may call any method.
 */
public final class RegisteredMemory {
    private record Registration(long addr, MemorySegment memory) {}

    /** Replaced whole at each change, so that a lookup needs no lock. The keys are sorted. */
    private static final class Table {
        final int[] keys;
        final Registration[] registrations;

        Table(int size) {
            keys = new int[size];
            registrations = new Registration[size];
        }

        void copy(int from, Table target, int to, int count) {
            System.arraycopy(keys, from, target.keys, to, count);
            System.arraycopy(registrations, from, target.registrations, to, count);
        }
    }

    private volatile Table table = new Table(0);

    /** Makes an empty table. */
    public RegisteredMemory() {}

    /**
     * Adds the memory of a registration.
     *
     * @throws IllegalArgumentException if the memory is not native and writable, or the key is here already
     */
    public void add(int lkey, MemorySegment memory) {
        add(lkey, memory.address(), memory);
    }

    /** Adds memory whose first byte requests name by another address, as after {@code ibv_reg_mr_iova}. */
    public synchronized void add(int lkey, long addr, MemorySegment memory) {
        if (!memory.isNative() || memory.isReadOnly()) {
            throw new IllegalArgumentException(
                    "only writable native memory can be registered; allocate it from an Arena");
        }
        Table old = table;
        int at = -Arrays.binarySearch(old.keys, lkey) - 1;
        if (at < 0) {
            throw new IllegalArgumentException("the key 0x" + Integer.toHexString(lkey) + " is registered already");
        }
        Table grown = new Table(old.keys.length + 1);
        old.copy(0, grown, 0, at);
        old.copy(at, grown, at + 1, old.keys.length - at);
        grown.keys[at] = lkey;
        grown.registrations[at] = new Registration(addr, memory);
        table = grown;
    }

    /** Takes a key out, and says whether it was here. */
    public synchronized boolean remove(int lkey) {
        Table old = table;
        int at = Arrays.binarySearch(old.keys, lkey);
        if (at < 0) {
            return false;
        }
        Table shrunk = new Table(old.keys.length - 1);
        old.copy(0, shrunk, 0, at);
        old.copy(at + 1, shrunk, at, shrunk.keys.length - at);
        table = shrunk;
        return true;
    }

    /**
     * Copies bytes to an address, without a lock or an allocation.
     *
     * @return false, with nothing written, unless the key's memory holds them all and this thread can still reach it
     * @throws IndexOutOfBoundsException if the bytes are not inside {@code from}
     */
    public boolean write(int lkey, long addr, MemorySegment from, long offset, int length) {
        Objects.checkFromIndexSize(offset, /* size= */ length, /* length= */ from.byteSize());
        if (length == 0) {
            return true;
        }
        Registration found = find(lkey);
        if (found == null) {
            return false;
        }
        MemorySegment memory = found.memory;
        long at = addr - found.addr;
        boolean reachable = memory.scope().isAlive() && memory.isAccessibleBy(Thread.currentThread());
        if (!reachable || at < 0 || length > memory.byteSize() - at) {
            return false;
        }
        MemorySegment.copy(from, offset, memory, at, length);
        return true;
    }

    private @Nullable Registration find(int lkey) {
        Table current = table;
        int at = Arrays.binarySearch(current.keys, lkey);
        return at < 0 ? null : current.registrations[at];
    }
}
