package org.ringsmith.dsl.decode;

import org.ringsmith.dsl.InputException;

/** Nothing could be decoded. The message is for the user: it gives the cause and what to do. */
public final class DecodeException extends Exception {
    private static final long serialVersionUID = 1L;

    DecodeException(String message) {
        super(message);
    }

    DecodeException(InputException cause) {
        super(cause.getMessage(), cause);
    }
}
