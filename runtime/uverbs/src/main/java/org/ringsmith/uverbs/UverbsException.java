package org.ringsmith.uverbs;

/** A device that cannot be found or served, or that refuses a command. The message names the cause and the cure. */
public final class UverbsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int errno;

    /** Makes one that no system call caused. */
    public UverbsException(String message) {
        this(message, 0);
    }

    /** Makes one for a call that failed with that {@code errno}. */
    public UverbsException(String message, int errno) {
        super(message);
        this.errno = errno;
    }

    /** The system's error number; 0 if no call failed. */
    public int errno() {
        return errno;
    }
}
