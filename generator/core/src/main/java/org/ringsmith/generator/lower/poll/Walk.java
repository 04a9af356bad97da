package org.ringsmith.generator.lower.poll;

import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Val;

/** How a completion queue moves from entry to entry. */
interface Walk {
    /** The entry that was last moved to. */
    EntryWords current();

    /** Writes the body of {@code next}, and adds what that calls. */
    void lowerNext(Block body, Retiring retiring);

    /** What gives up on the current entry. */
    Op malformed(String cause);

    /** The index of the entry that was last consumed. */
    Val last();

    /** Has the next poll meet a malformed entry again. */
    void stepBack(Block body);

    /** Marks the new entries that {@code test} picks, so that polling passes over them. */
    void drop(Block body, Dropping test);

    /** Tells whether an entry is to be dropped. */
    @FunctionalInterface
    interface Dropping {
        /** {@code earlier} is whether it has been already. */
        Val test(EntryWords entry, Val earlier, Block body);
    }
}
