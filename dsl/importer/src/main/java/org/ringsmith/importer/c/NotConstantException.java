package org.ringsmith.importer.c;

/** An expression has no integer value that can be known. */
final class NotConstantException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String reason;

    NotConstantException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
