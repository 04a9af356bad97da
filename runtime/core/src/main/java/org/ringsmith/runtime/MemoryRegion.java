package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;

/** Memory that a device may reach. */
public interface MemoryRegion extends AutoCloseable {
    /** The memory; requests name its bytes by their addresses. */
    MemorySegment segment();

    /** The key for local buffers. */
    int lkey();

    /** The key that a peer needs. */
    int rkey();

    /** Ends the registration, and leaves the memory as it is. */
    @Override
    void close();
}
