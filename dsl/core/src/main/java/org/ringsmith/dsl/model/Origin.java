package org.ringsmith.dsl.model;

/**
 * Where something is declared, and what its author says of it.
 *
 * @param name the declared name, where findings point
 * @param whole the entire declaration
 * @param doc the text of its doc comment, or empty
 */
public record Origin(Span name, Span whole, String doc) {
    public static final Origin NONE = new Origin(Span.NONE, Span.NONE, "");
}
