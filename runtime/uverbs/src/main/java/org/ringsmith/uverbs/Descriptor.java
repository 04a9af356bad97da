package org.ringsmith.uverbs;

import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.StampedLock;
import java.util.function.IntToLongFunction;
import org.ringsmith.runtime.RingArena;

/** A file descriptor that is never closed under a call, which could then reach the next file to get its number. */
final class Descriptor implements AutoCloseable {
    private final int fd;
    private final String owner;
    private final StampedLock calls = new StampedLock();
    private volatile boolean closed;

    /** The owner is for messages. */
    Descriptor(int fd, String owner) {
        this.fd = fd;
        this.owner = owner;
    }

    long use(IntToLongFunction call) {
        long stamp = enter();
        try {
            return call.applyAsLong(fd);
        } finally {
            calls.unlockRead(stamp);
        }
    }

    /** As {@link Libc#write}, with no lambda to allocate. */
    long write(MemorySegment bytes, MemorySegment callState) {
        long stamp = enter();
        try {
            return Libc.write(fd, bytes, callState);
        } finally {
            calls.unlockRead(stamp);
        }
    }

    /** Maps a part of the file until the arena closes. */
    @SuppressWarnings("restricted")
    MemorySegment map(long fileOffset, long byteSize, RingArena arena) {
        if (arena.ownsItsPages()) {
            long stamp = enter();
            try {
                return arena.map(fd, fileOffset, byteSize);
            } catch (UncheckedIOException e) {
                throw new UverbsException(owner + ": " + e.getMessage());
            } finally {
                calls.unlockRead(stamp);
            }
        }
        // On the module path, this module may have native access while the runtime has none.
        long address = use(fd -> Libc.mmap(fd, fileOffset, byteSize));
        if (address < 0) {
            throw Failures.of("map a ring of " + owner, (int) -address);
        }
        return MemorySegment.ofAddress(address).reinterpret(byteSize, arena, _ -> Libc.munmap(address, byteSize));
    }

    private long enter() {
        long stamp = calls.readLock();
        if (closed) {
            calls.unlockRead(stamp);
            throw Failures.closed(owner);
        }
        return stamp;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            calls.unlockWrite(calls.writeLock());
            Libc.close(fd);
        }
    }
}
