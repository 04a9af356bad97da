package org.ringsmith.generator.ir;

/** Something that a queue holds. Two parts are the same only if they are one object. */
public abstract sealed class Part permits Field, Memory, Rows {
    private final String name;
    private boolean shared;

    Part(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Whether another queue reaches it, which may be on another thread. */
    public boolean isShared() {
        return shared;
    }

    public void share() {
        shared = true;
    }
}
