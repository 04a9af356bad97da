package org.ringsmith.runtime.pages;

import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Cleaner;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The mappings of one ring arena. Once they are lent to a queue, their addresses stay mapped for as long as this object
 * is reachable, so a call that races with closing stores to pages that nobody else sees.
 */
public final class OwnedPages {
    private static final long CHUNK_SIZE = 1 << 20;
    private static final Map<MemorySegment.Scope, OwnedPages> OPEN = new ConcurrentHashMap<>();

    private final Arena views;
    private final NavigableMap<Long, Mapping> mappings = new TreeMap<>();
    private final Set<Runnable> borrowers = Collections.newSetFromMap(new WeakHashMap<>());

    /** For tests: each allocation ends at a page that cannot be touched, and has another before it. */
    private final boolean guarded;

    private long chunkNext;
    private long chunkEnd;
    private boolean lent;

    private static final class Mapping {
        final long address;
        final long byteSize;
        boolean holdsRing;
        boolean holdsOther;

        Mapping(long address, long byteSize) {
            this.address = address;
            this.byteSize = byteSize;
        }

        void unmap() {
            Mmap.unmap(address, byteSize);
        }
    }

    /** Its thread starts only when it is needed. */
    private static final class Later {
        static final Cleaner CLEANER = Cleaner.create();
    }

    private OwnedPages(Arena views, boolean guarded) {
        this.guarded = guarded;
        this.views = views;
    }

    public static boolean isSupported() {
        return OwnedPages.class.getModule().isNativeAccessEnabled()
                && "Linux".equals(System.getProperty("os.name"))
                && ValueLayout.ADDRESS.byteSize() == Long.BYTES;
    }

    /** Makes an empty set, whose segments belong to a shared arena that {@link #close()} closes. */
    public static OwnedPages open(Arena views) {
        return open(views, Boolean.getBoolean("ringsmith.guardPages"));
    }

    static OwnedPages open(Arena views, boolean guarded) {
        OwnedPages pages = new OwnedPages(views, guarded);
        OPEN.put(views.scope(), pages);
        return pages;
    }

    /** The open set that holds all these segments, or null. Its pages are lent from now on. */
    public static @Nullable OwnedPages borrow(List<MemorySegment> segments) {
        OwnedPages pages =
                segments.isEmpty() ? null : OPEN.get(segments.getFirst().scope());
        return pages != null && pages.lend(segments) ? pages : null;
    }

    private synchronized boolean lend(List<MemorySegment> segments) {
        boolean holdsAll = isOpen() && segments.stream().allMatch(segment -> mappingOf(segment) != null);
        lent |= holdsAll;
        return holdsAll;
    }

    /** The scope alone would not do: a file channel, for one, can map memory of its own into any arena. */
    private @Nullable Mapping mappingOf(MemorySegment segment) {
        Map.Entry<Long, Mapping> below = mappings.floorEntry(segment.address());
        boolean inside = below != null
                && segment.scope().equals(views.scope())
                && segment.address() + segment.byteSize() <= below.getKey() + below.getValue().byteSize;
        return below != null && inside ? below.getValue() : null;
    }

    /** The address of a segment that has been borrowed. */
    public synchronized long address(MemorySegment segment, boolean isRing) {
        Mapping mapping = mappingOf(segment);
        if (mapping == null) {
            throw new IllegalArgumentException("a region was replaced while its queue was being created");
        }
        mapping.holdsRing |= isRing;
        mapping.holdsOther |= !isRing;
        return segment.address();
    }

    /** Runs the action before the pages are taken away, if something else still holds it then. */
    public synchronized void onClose(Runnable action) {
        if (isOpen()) {
            borrowers.add(action);
        } else {
            action.run();
        }
    }

    public synchronized MemorySegment allocate(long byteSize, long alignment) {
        requireOpen();
        if (guarded) {
            return allocateGuarded(byteSize, alignment);
        }
        long needed = byteSize + alignment;
        if (needed > chunkEnd - chunkNext) {
            long size = Math.max(CHUNK_SIZE, needed);
            chunkNext = own(Mmap.zeros(size), size);
            chunkEnd = chunkNext + size;
        }
        long address = alignUp(chunkNext, alignment);
        chunkNext = address + byteSize;
        return Mmap.view(address, byteSize, views);
    }

    private MemorySegment allocateGuarded(long byteSize, long alignment) {
        long slack = alignment > Mmap.PAGE_SIZE ? alignment : 0;
        long size = alignUp(byteSize + slack, Mmap.PAGE_SIZE) + 2 * Mmap.PAGE_SIZE;
        long firstPage = own(Mmap.zeros(size), size);
        long lastPage = firstPage + size - Mmap.PAGE_SIZE;
        Mmap.forbidPage(firstPage);
        Mmap.forbidPage(lastPage);
        return Mmap.view((lastPage - byteSize) & -alignment, byteSize, views);
    }

    public synchronized MemorySegment map(int fd, long fileOffset, long byteSize) {
        requireOpen();
        return Mmap.view(own(Mmap.file(fd, fileOffset, byteSize), byteSize), byteSize, views);
    }

    private long own(long address, long byteSize) {
        mappings.put(address, new Mapping(address, byteSize));
        return address;
    }

    private static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    private boolean isOpen() {
        return views.scope().isAlive();
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new IllegalStateException("the arena is closed");
        }
    }

    public synchronized void close() {
        views.close();
        OPEN.remove(views.scope());
        if (lent) {
            borrowers.forEach(Runnable::run);
            swapAway();
        } else {
            mappings.values().forEach(Mapping::unmap);
        }
    }

    /**
     * The addresses of the mappings, in the order in which they are taken away. Doorbells go before rings, or a racing call
     * could announce an entry of which the device got only a part.
     */
    List<Long> swapOrder() {
        return mappings.values().stream()
                .sorted(Comparator.comparing((Mapping each) -> each.holdsRing).thenComparing(each -> !each.holdsOther))
                .map(each -> each.address)
                .toList();
    }

    private void swapAway() {
        UncheckedIOException failure = null;
        for (long address : swapOrder()) {
            Mapping mapping = Objects.requireNonNull(mappings.get(address));
            try {
                Mmap.replaceWithZeros(mapping.address, mapping.byteSize);
                Later.CLEANER.register(this, mapping::unmap);
            } catch (UncheckedIOException e) {
                // The range may no longer be ours, so it is never unmapped.
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
