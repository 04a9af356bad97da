package org.ringsmith.runtime;

/** A completion entry that the description rules out, or that names no outstanding request. */
public final class MalformedCompletionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Makes one whose message gives the cause and the entry's fields. */
    public MalformedCompletionException(String message) {
        super(message);
    }
}
