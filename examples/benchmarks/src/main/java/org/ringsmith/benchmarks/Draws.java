package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Work.REQUESTS;

import org.ringsmith.runtime.SendFlags;

/** The table that the harder cases read, as the oracle's README defines it, and the round that is next. */
final class Draws {
    static final int WRITE = 0;
    static final int SEND = 1;
    static final int CAS = 2;
    static final int INLINE = 3;

    private final Round[] rounds = new Round[Sampler.ROUNDS];
    private int number;

    /** The draws for each request or poll of one round. */
    static final class Round {
        final byte[] lengths = new byte[REQUESTS];
        final byte[] kinds = new byte[REQUESTS];
        final byte[] flags = new byte[REQUESTS];

        /** 1 if the poll goes to the CQ that has completions, else 0. */
        final byte[] busy = new byte[REQUESTS];

        /** Whether it then finds a receive. */
        final boolean[] receives = new boolean[REQUESTS];
    }

    Draws(int mostInline) {
        long x = 0;
        for (int r = 0; r < rounds.length; r++) {
            Round round = new Round();
            for (int i = 0; i < REQUESTS; i++) {
                x = x * 6364136223846793005L + 1442695040888963407L;
                round.lengths[i] = (byte) (1 + (x >>> 58) % mostInline);
                round.kinds[i] = (byte) ((x >>> 56) & 3);
                round.flags[i] = (byte) ((x >>> 53) & 7);
                round.busy[i] = (byte) ((x >>> 52) & 1);
                round.receives[i] = ((x >>> 51) & 1) == 1;
            }
            round.flags[REQUESTS - 1] = (byte) (round.flags[REQUESTS - 1] | SendFlags.SIGNALED);
            rounds[r] = round;
        }
    }

    Round round() {
        return rounds[number];
    }

    void nextRound() {
        number = (number + 1) % rounds.length;
    }
}
