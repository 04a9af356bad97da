package org.ringsmith.benchmarks;

/** The oracle's work: one round of each case. The numbers are those of its README. */
interface Work {
    int REQUESTS = 1024;
    int BATCH = 32;
    int LENGTH = 64;
    int INLINE_LENGTH = 32;
    int LKEY = 0x1234;
    int RKEY = 0x5678;
    long LOCAL = 0x7f00_0000_0000L;
    long REMOTE = 0x7e00_0000_0000L;
    long POLL_SUM = REQUESTS * (REQUESTS - 1L) / 2 + REQUESTS * (long) LENGTH;

    void write1();

    void write32();

    void inlineSend1();

    void cas1();

    void recv1();

    void recv32();

    void poll1();

    void poll32();

    static void require(boolean holds) {
        if (!holds) {
            throw new IllegalStateException("a call of the benchmark failed");
        }
    }
}
