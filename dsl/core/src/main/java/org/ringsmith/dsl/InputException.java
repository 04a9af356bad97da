package org.ringsmith.dsl;

/** A PATH that names nothing, or a file that cannot be read. The message is for the user. */
public final class InputException extends Exception {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
