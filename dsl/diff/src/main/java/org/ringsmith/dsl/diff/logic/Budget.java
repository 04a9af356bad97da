package org.ringsmith.dsl.diff.logic;

/**
 * How many steps a solver may take for some questions together. A step is a dead end in its search, and counts for more
 * in a large circuit. No clock is read, so that every machine comes to the same answers.
 */
public final class Budget {
    /** One hard question must leave something for the others. */
    private static final int SHARES = 4;

    private final long perQuestion;
    private long left;
    private long leftForQuestion;

    public Budget(long steps) {
        this(steps, Math.ceilDiv(steps, SHARES));
    }

    private Budget(long steps, long perQuestion) {
        this.perQuestion = perQuestion;
        left = steps;
    }

    /** For questions whose answers are only nice to have. */
    static Budget forWishes() {
        return new Budget(20_000, 300);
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
