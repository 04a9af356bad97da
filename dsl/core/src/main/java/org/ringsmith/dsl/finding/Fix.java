package org.ringsmith.dsl.finding;

import java.util.Comparator;
import java.util.List;
import org.ringsmith.dsl.model.Span;

/**
 * A change to the source that removes a finding.
 *
 * @param edits all in one file, and apart from each other
 */
public record Fix(String title, List<Edit> edits) {
    /** Replaces a stretch of text; an empty span inserts. */
    public record Edit(Span span, String text) {}

    public static Fix replace(String title, Span span, String text) {
        return new Fix(title, List.of(new Edit(span, text)));
    }

    public String applyTo(String source) {
        StringBuilder result = new StringBuilder(source);
        edits.stream()
                .sorted(Comparator.comparingInt(edit -> -edit.span().offset()))
                .forEach(edit -> result.replace(
                        edit.span().offset(), edit.span().offset() + edit.span().length(), edit.text()));
        return result.toString();
    }
}
