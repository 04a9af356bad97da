package org.ringsmith.dsl.finding;

import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Span;

/**
 * One fault in a description.
 *
 * @param span where the user can mend it
 * @param message whole in itself: lower case first, no full stop, names in single quotes
 * @param help what to do about it, or empty
 */
public record Finding(Code code, Span span, String message, String help, List<Related> related, List<Fix> fixes) {
    /** Another place that has a part in the fault. */
    public record Related(Span span, String message) {}

    public static Finding of(Code code, Span span, String message) {
        return new Finding(code, span, message, "", List.of(), List.of());
    }

    public Severity severity() {
        return code.severity();
    }

    public boolean isError() {
        return severity() == Severity.ERROR;
    }

    public Finding withCode(Code other) {
        return new Finding(other, span, message, help, related, fixes);
    }

    public Finding withHelp(String text) {
        return new Finding(code, span, message, text, related, fixes);
    }

    public Finding withRelated(Span other, String text) {
        return new Finding(code, span, message, help, append(related, new Related(other, text)), fixes);
    }

    public Finding withFix(Fix fix) {
        return new Finding(code, span, message, help, related, append(fixes, fix));
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    @Override
    public String toString() {
        return "%s:%s:%s: %s[%s]: %s"
                .formatted(span.file(), span.line(), span.column(), severity(), code.id(), message);
    }
}
