package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** Treats a list of buffers as one run of bytes. */
final class Buffers {
    private Buffers() {}

    static long length(List<MemorySegment> buffers) {
        long total = 0;
        for (int i = 0; i < buffers.size(); i++) {
            total += buffers.get(i).byteSize();
        }
        return total;
    }

    /** Gathers all of one list, and scatters it over another that is at least as long. */
    static void copy(List<MemorySegment> from, List<MemorySegment> to) {
        int target = 0;
        long filled = 0;
        for (MemorySegment source : from) {
            long taken = 0;
            while (taken < source.byteSize()) {
                long length = Math.min(source.byteSize() - taken, to.get(target).byteSize() - filled);
                MemorySegment.copy(source, taken, to.get(target), filled, length);
                taken += length;
                filled += length;
                if (filled == to.get(target).byteSize()) {
                    target++;
                    filled = 0;
                }
            }
        }
    }
}
