package org.ringsmith.dsl.diff.trial;

import org.ringsmith.dsl.diff.report.ChangeKind;

/**
 * How two versions of a part differ, in the terms of a report.
 *
 * @param subject what follows the part's path, or empty
 */
public record Symptom(ChangeKind kind, String subject, boolean breaks) {
    public static final Symptom REFUSES_MORE = new Symptom(ChangeKind.QUEUE_RESTRICTED, "", true);
    public static final Symptom ACCEPTS_MORE = new Symptom(ChangeKind.QUEUE_EXTENDED, "", false);
    public static final Symptom WRITES_OTHERS = written("");
    public static final Symptom ZEROES_MORE = new Symptom(ChangeKind.QUEUE_WRITE_CHANGED, "", false);

    public static Symptom written(String field) {
        return new Symptom(ChangeKind.QUEUE_WRITE_CHANGED, field, true);
    }

    public static Symptom read(String fact) {
        return new Symptom(ChangeKind.QUEUE_READ_CHANGED, fact, true);
    }
}
