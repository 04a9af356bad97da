package org.ringsmith.runtime;

/**
 * A piece of memory, or a doorbell call, that a queue needs.
 *
 * @param name as in the description
 * @param kind what it is
 * @param byteSize the least that will do; 0 for a ring that these settings leave out
 */
public record RegionSpec(String name, Kind kind, long byteSize) {

    /** Where a region lives. */
    public enum Kind {
        /** Slots in host memory. */
        RING,
        /** Other host memory that the device reads or writes. */
        RECORD,
        /** Device memory. */
        REGISTER,
        /** A {@link Doorbell}. */
        CALLBACK
    }
}
