package org.ringsmith.runtime;

import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.pages.OwnedPages;

/**
 * A shared arena for rings, records and registers. A queue that is made by its {@code create} method, or by a {@link
 * Driver}, is a {@link DirectQueue} if all its regions are of one such arena and its module has native access.
 *
 * <p>Unless {@link #ownsItsPages()}, this is just an {@link Arena#ofShared()}.
 */
public final class RingArena implements Arena {
    /** No machine maps this much, and sums of it cannot overflow. */
    private static final long MOST_BYTES = 1L << 56;

    private final Arena views = Arena.ofShared();
    private final @Nullable OwnedPages pages = OwnedPages.isSupported() ? OwnedPages.open(views) : null;

    private RingArena() {}

    /** Opens one. Its memory is held until it is closed. */
    public static RingArena open() {
        return new RingArena();
    }

    /** Whether it can serve direct queues. That takes 64-bit Linux, and native access for the runtime's module. */
    public boolean ownsItsPages() {
        return pages != null;
    }

    @Override
    public MemorySegment allocate(long byteSize, long byteAlignment) {
        if (pages == null) {
            return views.allocate(byteSize, byteAlignment);
        }
        if (byteSize < 0 || byteAlignment <= 0 || Long.bitCount(byteAlignment) != 1) {
            throw new IllegalArgumentException("cannot allocate " + byteSize + " bytes at a multiple of "
                    + byteAlignment + "; the size must not be negative, and the alignment must be a power of two");
        }
        if (byteSize > MOST_BYTES || byteAlignment > MOST_BYTES) {
            throw new OutOfMemoryError("cannot allocate " + byteSize + " bytes at a multiple of " + byteAlignment);
        }
        try {
            return pages.allocate(byteSize, byteAlignment);
        } catch (UncheckedIOException e) {
            throw new OutOfMemoryError(e.getMessage());
        }
    }

    /**
     * Maps a part of an open file or device, shared and writable, until this arena is closed.
     *
     * @param fd its file descriptor, which may be closed afterwards
     * @param fileOffset a multiple of the page size
     * @throws UncheckedIOException if the system refuses
     * @throws UnsupportedOperationException unless {@link #ownsItsPages()}
     */
    public MemorySegment map(int fd, long fileOffset, long byteSize) {
        if (pages == null) {
            throw new UnsupportedOperationException("mapping needs 64-bit Linux and native access; run Java with"
                    + " --enable-native-access=ALL-UNNAMED, or =org.ringsmith.runtime on the module path");
        }
        return pages.map(fd, fileOffset, byteSize);
    }

    @Override
    public MemorySegment.Scope scope() {
        return views.scope();
    }

    /**
     * Frees the memory. Once this returns, no queue can store to it any more, and a call that would throws {@link
     * IllegalStateException}. A call that races with closing may still return as usual.
     *
     * @throws IllegalStateException if it is closed already, or a native call is using one of its segments
     * @throws UncheckedIOException if the system has no memory left to take the pages away; it is closed even so
     */
    @Override
    public void close() {
        if (pages == null) {
            views.close();
        } else {
            pages.close();
        }
    }
}
