package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Basic.VOID;

import java.util.List;

/** What each target's runtime supplies. The comments name the arguments. */
public enum Service {
    /** A new, empty thing of the wanted type; one with a place for each slot takes the depth. */
    CREATE,
    /** Of a power of two. */
    LOG2,
    /** The least that is at least both arguments. */
    POWER_OF_TWO,
    /** Slot, log2 of the slot's size. */
    SLOT_OFFSET,
    /** Offset, the ring's last offset. */
    WRAP,
    /** Whether the application has mapped any register as write-combining. */
    MAY_COMBINE,
    /** Of SGEs or integers. */
    COUNT,
    TOTAL_LENGTH,
    /** List, index. */
    INTEGER,
    SGE_ADDR,
    SGE_LENGTH,
    SGE_KEY,
    /** Bytes, the offset of the first, how many there are, which word; gives it little endian, with zeros past their end. */
    BYTES_WORD,
    /** Of a destination. It has 24 bits. */
    DESTINATION_QP,
    DESTINATION_KEY,
    DESTINATION_HANDLE,
    /** Address handle, which word. */
    HANDLE_WORD,
    /** Gives the list. */
    CLEAR_SGES,
    /** List, address, length, key; gives the list. */
    ADD_SGE,
    /** Side ring, the request's index, its first slot there, its span, the main ring's tail; gives a status. */
    RESERVE,
    /** As {@link #RESERVE} takes them; gives whether the request is known to have room without it. A target may always say no. */
    CONTINUES,
    /** Side ring, the first request to undo, the next slot; gives the new next slot. */
    RELEASE,
    /** Early ends, the request's index. */
    HAS_ENDED,
    /** Early ends, the request's index, the index after it, the tail; gives the new tail. */
    END_EARLY,
    /** The table's sole queue or none, table, key; gives a queue or none. */
    FIND,
    /** Table, its count; gives its queue if it has just one, or else none. */
    SOLE,
    IS_NONE,
    /** Table, its count, queue; gives the table. */
    ATTACH,
    /** Table, queue; gives the table. */
    DETACH,
    /** Shared table, key; gives a queue or none. */
    FIND_SHARED,
    /** Shared table, key, queue. It fails, as {@link #ATTACH} does, if the key is taken. */
    ATTACH_SHARED,
    /** Shared table, a key that it has. */
    DETACH_SHARED,
    /** Tickets; gives the next number, and counts it, in one atomic step. */
    TAKE_TICKET,
    /** The memory that the application has given a new queue to copy to. */
    REGISTERED,
    /** Registered memory, key, address, bytes, their offset, length; copies them and gives true if they are registered. */
    WRITE_REGISTERED,
    /** Set, slot. */
    IS_DROPPED,
    /** Set, slot, truth. */
    SET_DROPPED,
    FAILED_COUNT,
    /** List, index. */
    FAILED_QUEUE,
    /** List, queue, which may be there already. */
    ADD_FAILED,
    REMOVE_FAILED;

    public Val give(Type type, Val... arguments) {
        return new Val.Use(this, type, List.of(arguments));
    }

    public Op run(Val... arguments) {
        return new Op.Do(give(VOID, arguments));
    }
}
