package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;

/** A {@code callback} of a description: a doorbell that is a call, such as a system call. */
@FunctionalInterface
public interface Doorbell {
    /** Rings with these bytes, which stay valid only during the call. */
    void ring(MemorySegment message);
}
