package org.ringsmith.runtime.support;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.RegionSpec;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.pages.OwnedPages;

/** A direct queue's hold on its memory. The addresses that it gives stay mapped while it is reachable. */
public final class Lease {
    private final OwnedPages pages;

    /** What must live as long as the queue, and that nothing else holds. */
    private final List<Object> held = new ArrayList<>();

    private Lease(OwnedPages pages) {
        this.pages = pages;
    }

    /** Null unless the queue's class has native access, and its memory is that of one open ring arena. */
    public static @Nullable Lease of(Class<?> queue, List<RegionSpec> specs, Regions regions) {
        if (!queue.getModule().isNativeAccessEnabled()) {
            return null;
        }
        OwnedPages pages = OwnedPages.borrow(specs.stream()
                .filter(spec -> spec.kind() != RegionSpec.Kind.CALLBACK && spec.byteSize() > 0)
                .map(spec -> regions.segment(spec.name()))
                .toList());
        return pages == null ? null : new Lease(pages);
    }

    /**
     * The address of a ring, in each of whose slots the queue's code can reach that many bytes.
     *
     * @throws IllegalArgumentException unless the slots that the mask and the shift can name are just the ring
     */
    public long ring(MemorySegment ring, long reach, long mask, int shift) {
        checkRing(ring, reach, mask, shift);
        return address(ring, reach, true);
    }

    /** As {@link #ring}, of memory that the queue has allocated for itself, and that lives as long as it is reachable. */
    public long staging(MemorySegment ring, long reach, long mask, int shift) {
        checkRing(ring, reach, mask, shift);
        held.add(ring);
        return ring.address();
    }

    private static void checkRing(MemorySegment ring, long reach, long mask, int shift) {
        boolean leftOut = ring.byteSize() == 0 && mask == 0;
        boolean matches = Long.numberOfTrailingZeros(ring.byteSize()) >= shift
                && ring.byteSize() >>> shift == mask + 1
                && mask >= 0
                && 1L << shift >= reach;
        if (!leftOut && !matches) {
            throw new IllegalArgumentException("a ring of " + ring.byteSize() + " bytes does not consist of "
                    + (mask + 1) + " slots of " + (1L << shift));
        }
    }

    /** The address of a record or a register, of which the queue's code can reach that many bytes. */
    public long record(MemorySegment region, long reach) {
        return address(region, reach, false);
    }

    /**
     * Settings may leave out a ring, or the end of a register, and the code for it then never runs. It gets spare memory
     * even so, so that safety does not rest on that.
     */
    private long address(MemorySegment region, long reach, boolean isRing) {
        if (region.byteSize() >= reach) {
            return pages.address(region, isRing);
        }
        MemorySegment spare = Arena.ofAuto().allocate(reach, Long.BYTES);
        held.add(spare);
        return spare.address();
    }

    /** Has the action run when the arena is closed, before its pages are taken away. */
    public void onClose(Runnable action) {
        held.add(action);
        pages.onClose(action);
    }
}
