package org.ringsmith.replay;

/** A trace that cannot be read, or cannot be run on its device. The message is for the user. */
public final class TraceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;

    public TraceException(String message) {
        this(0, message);
    }

    public TraceException(int line, String message) {
        super(message);
        this.line = line;
    }

    /** The line of the trace, from 1; 0 if no one line is at fault. */
    public int line() {
        return line;
    }
}
