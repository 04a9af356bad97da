package org.ringsmith.dsl.finding;

import static org.ringsmith.dsl.finding.Severity.ERROR;
import static org.ringsmith.dsl.finding.Severity.WARNING;

/** The findings about results, contexts and queues. The resource {@code queues.md} explains each. */
public enum QueueCode implements Code {
    MIXED_ENUMS(ERROR),
    TRUNCATION(ERROR),
    BAD_DIVISION(ERROR),
    AMBIGUOUS_NAME(ERROR),
    UNSET_FIELD(ERROR),
    SET_TWICE(ERROR),
    WRONG_ALTERNATIVE(ERROR),
    MISSING_OPERAND(ERROR),
    UNUSED_OPERAND(ERROR),
    UNSET_RESULT(ERROR),
    MISSING_ARM(ERROR),
    UNREACHABLE_ARM(ERROR),
    INDEX_TOO_NARROW(ERROR),
    DEPTH_CAPPED(WARNING),
    COUNTER_MISUSE(ERROR),
    CIRCULAR_SIZE(ERROR),
    ENTRY_TOO_LARGE(ERROR),
    BAD_CONTEXT(ERROR),
    BAD_RING(ERROR),
    BAD_POOL(ERROR),
    INCOMPLETE_QUEUE(ERROR),
    BAD_PHASE(ERROR),
    BAD_WHEN(ERROR),
    MISSING_BLANK(ERROR),
    BAD_ENDS(ERROR),
    WIDE_REGISTER(ERROR),
    CANNOT_REFUSE(ERROR),
    UNSUPPORTED(ERROR),
    KEY_TOO_NARROW(WARNING),
    DOORBELL_TOO_NARROW(WARNING),
    UNWRITTEN_REGION(WARNING),
    OVERWRITTEN_INDEX(WARNING),
    COUNT_AS_SLOT(WARNING),
    FULL_LOOKS_EMPTY(WARNING),
    ZEROED_LOOKS_VALID(WARNING),
    LOOSE_WHEN(WARNING),
    UNUSABLE_DEFAULT(WARNING),
    COUNT_MISMATCH(WARNING),
    KIND_REFUSED(WARNING),
    MIXED_TRANSPORTS(WARNING);

    private final Severity severity;

    QueueCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public boolean isAllowable() {
        return switch (this) {
            case UNREACHABLE_ARM, WRONG_ALTERNATIVE, INDEX_TOO_NARROW, MISSING_BLANK -> true;
            default -> severity == WARNING;
        };
    }
}
