package org.ringsmith.replay.c;

/** What a script can ask for, in the order of {@code steps.c}. */
enum Command {
    CREATE,
    SERVE,
    CALL,
    POST,
    POLL,
    POST_SEND_VERBS,
    POST_RECV_VERBS,
    POLL_VERBS,
    WRITE,
    ENCODE,
    DECODE;

    Wire.Out start() {
        return new Wire.Out().choice(this);
    }
}
