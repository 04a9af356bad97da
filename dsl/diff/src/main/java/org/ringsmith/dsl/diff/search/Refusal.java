package org.ringsmith.dsl.diff.search;

import java.util.Objects;

/** Ends one trial of a queue: the description refuses the sample. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Refusal(String reason) {
        super(reason, null, false, false);
    }

    static Refusal because(String reason) {
        return new Refusal(reason);
    }

    /** The versions differ here through a change that another rule reports. */
    public static Refusal explained() {
        return new Refusal("");
    }

    String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
