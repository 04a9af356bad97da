package org.ringsmith.dsl.resolve.queue.parts;

/** Where in a description statements or expressions stand. */
public enum Place {
    CONTEXT("a context or a ring's settings"),
    RESULT("a result"),
    ENTRY("a work queue's entry"),
    FILLER("'filler'"),
    FLUSH("'flush'"),
    WHEN("'when'"),
    BLANK("'blank'"),
    COMPLETION("a completion's entry"),
    PUBLISH("'publish'"),
    ACTION("an action");

    private final String description;

    Place(String description) {
        this.description = description;
    }

    public boolean canRefuse() {
        return this == ENTRY || this == COMPLETION;
    }

    public boolean storesToRegions() {
        return this == PUBLISH || this == ACTION;
    }

    @Override
    public String toString() {
        return description;
    }
}
