package org.ringsmith.server.feature;

import java.util.Comparator;
import org.ringsmith.dsl.model.Span;

/** Comparisons of places in the source. */
public final class Spans {
    static final Comparator<Span> ORDER = Comparator.comparing(Span::file).thenComparingInt(Span::offset);

    private Spans() {}

    static int end(Span span) {
        return span.offset() + span.length();
    }

    /** How many characters lie between two spans of one file; 0 if they touch or overlap. */
    public static int distance(Span one, Span other) {
        return Math.max(0, Math.max(one.offset() - end(other), other.offset() - end(one)));
    }
}
