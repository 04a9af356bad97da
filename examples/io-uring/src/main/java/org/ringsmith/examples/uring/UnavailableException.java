package org.ringsmith.examples.uring;

import java.io.IOException;

/** This system lacks or forbids io_uring, or the sort of ring that was asked for. */
final class UnavailableException extends IOException {
    private static final long serialVersionUID = 1;

    UnavailableException(String message) {
        super(message);
    }
}
