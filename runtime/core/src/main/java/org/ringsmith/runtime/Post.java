package org.ringsmith.runtime;

/** What a method that appends a request returns. After anything but {@link #OK} the queue is as it was. */
public final class Post {
    /** The request is in the ring; the device learns of it at {@link WorkQueue#publish()}. */
    public static final int OK = 0;

    /** There is no room until earlier requests complete ({@code ENOMEM}). */
    public static final int FULL = 12;

    /** An operand is beyond what the device or this queue allows ({@code EINVAL}). */
    public static final int INVALID = 22;

    /** The device has no such request ({@code EOPNOTSUPP}). */
    public static final int UNSUPPORTED = 95;

    private Post() {}

    /** The name of the constant, for messages. */
    public static String name(int code) {
        return switch (code) {
            case OK -> "OK";
            case FULL -> "FULL";
            case INVALID -> "INVALID";
            case UNSUPPORTED -> "UNSUPPORTED";
            default -> Integer.toString(code);
        };
    }
}
