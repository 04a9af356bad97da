package org.ringsmith.importer.source;

/** The header is past a stated limit. It is unchecked because it passes through CDT's parser. */
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LimitException(String message) {
        super(message);
    }
}
