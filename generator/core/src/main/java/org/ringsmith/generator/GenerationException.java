package org.ringsmith.generator;

import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/** A valid description that the target language cannot express. The message starts with its file and line. */
public final class GenerationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public GenerationException(Origin origin, String problem) {
        super(where(origin.name()) + "error: " + problem);
    }

    /** How a message about that place starts. */
    public static String where(Span span) {
        return span.file().isEmpty() ? "" : span.file() + ":" + span.line() + ":" + span.column() + ": ";
    }
}
