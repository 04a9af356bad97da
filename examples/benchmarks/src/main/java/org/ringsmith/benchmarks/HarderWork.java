package org.ringsmith.benchmarks;

/** The oracle's harder work: one round of each case, on the {@link Draws} of that round. */
interface HarderWork {
    void varyingInline1();

    void mixedKinds1();

    /** Returns the sum of what the completions hold. */
    long sparsePoll1();
}
