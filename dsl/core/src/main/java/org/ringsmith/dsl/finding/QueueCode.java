package org.ringsmith.dsl.finding;

/** The findings about results, contexts and queues. The resource {@code queues.md} explains each. */
public enum QueueCode implements Code {
    ;

    private final Severity severity;

    QueueCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
