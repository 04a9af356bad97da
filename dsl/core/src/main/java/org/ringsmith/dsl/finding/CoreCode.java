package org.ringsmith.dsl.finding;

import static org.ringsmith.dsl.finding.Severity.ERROR;
import static org.ringsmith.dsl.finding.Severity.WARNING;

/** The findings about files, names, codes, maps and layouts. The resource {@code core.md} explains each. */
public enum CoreCode implements Code {
    SYNTAX(ERROR),
    BAD_NUMBER(ERROR),
    LIMIT(ERROR),
    MISPLACED(ERROR),
    UNRESOLVED_IMPORT(ERROR),
    UNRESOLVED_NAME(ERROR),
    DUPLICATE_NAME(ERROR),
    CYCLE(ERROR),
    TYPE_MISMATCH(ERROR),
    BAD_CONSTANT(ERROR),
    OUT_OF_RANGE(ERROR),
    OVERLAP(ERROR),
    REVERSED_RANGE(ERROR),
    OUTSIDE_WORD(ERROR),
    SIZE_MISMATCH(ERROR),
    TOO_WIDE(ERROR),
    BAD_SPLIT(ERROR),
    BAD_TAG(ERROR),
    BAD_SINCE(ERROR),
    EMPTY(ERROR),
    DUPLICATE_CODE(ERROR),
    MISSING_STATUS(ERROR),
    MISSING_ELSE(WARNING),
    MISSING_ROW(ERROR),
    DUPLICATE_ROW(ERROR),
    UNREACHABLE_ROW(ERROR),
    BAD_ALLOW(ERROR),
    UNUSED_ALLOW(WARNING);

    private final Severity severity;

    CoreCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public boolean isAllowable() {
        return switch (this) {
            case DUPLICATE_CODE, MISSING_STATUS, MISSING_ELSE, DUPLICATE_ROW, UNREACHABLE_ROW -> true;
            default -> false;
        };
    }
}
