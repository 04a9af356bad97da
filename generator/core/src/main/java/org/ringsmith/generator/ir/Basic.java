package org.ringsmith.generator.ir;

/** The types that need nothing more said of them. */
public enum Basic implements Type {
    VOID,
    BOOL,
    /** Signed, so that it keeps its value where it meets an {@link #I64}. */
    I32,
    /** Two's complement. Each operator says whether it reads the bits as unsigned. */
    I64,
    SGES,
    BYTES,
    /** Where a datagram goes: an address handle, a QP and its key. */
    DESTINATION,
    ADDRESS_HANDLE,
    /** A list of {@link #I64}. */
    INTS,
    /** Who holds which slots of a second ring. */
    SIDE_RING,
    /** The requests that have ended while an older one is outstanding. */
    EARLY_ENDS,
    SLOT_SET,
    /** Work queues in error, which one thread adds to while another reads. */
    FAILED_QUEUES,
    /** A counter from 0, from which several threads take numbers. */
    TICKETS,
    /** The memory that the application has registered, by local key. */
    REGISTERED_MEMORY,
    ANY_QUEUE
}
