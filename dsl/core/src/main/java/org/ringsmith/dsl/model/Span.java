package org.ringsmith.dsl.model;

/**
 * A stretch of source text.
 *
 * @param file the file's name as it is shown to the user
 * @param offset in chars, from 0
 * @param line from 1
 * @param column from 1
 */
public record Span(String file, int offset, int length, int line, int column) {
    /** For what has no source. */
    public static final Span NONE = new Span("", 0, 0, 1, 1);
}
