package org.ringsmith.dsl.diff.logic;

/**
 * How many steps a solver may take for some questions together. A step is a dead end in its search, and counts for more
 * in a large circuit. No clock is read, so that every machine comes to the same answers.
 */
public final class Budget {
    /** One hard question must leave something for the others. */
    private static final int SHARES = 4;

    /** What is among these costs no steps. */
    final Proofs proofs;

    private final long perQuestion;
    private long left;
    private long leftForQuestion;

    public Budget(long steps) {
        this(steps, new Proofs());
    }

    public Budget(long steps, Proofs proofs) {
        this(steps, Math.ceilDiv(steps, SHARES), proofs);
    }

    private Budget(long steps, long perQuestion, Proofs proofs) {
        this.proofs = proofs;
        this.perQuestion = perQuestion;
        left = steps;
    }

    /** For questions whose answers are only nice to have. */
    Budget forWishes() {
        return new Budget(20_000, 1_000, proofs);
    }

    void beginQuestion() {
        leftForQuestion = Math.min(left, perQuestion);
    }

    /** Says whether the question may go on. */
    boolean spend(long steps) {
        left -= steps;
        leftForQuestion -= steps;
        return leftForQuestion >= 0;
    }
}
