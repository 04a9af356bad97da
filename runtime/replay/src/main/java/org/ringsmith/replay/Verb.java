package org.ringsmith.replay;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a step can do. */
public enum Verb {
    POST_SEND,
    POST_RECV,
    POST_SRQ_RECV,
    DEVICE_WRITE,
    POLL_CQ,
    ARM_CQ,
    QP_ERROR,
    ENCODE,
    DECODE;

    private static final Map<String, Verb> BY_NAME = Arrays.stream(values())
            .collect(Collectors.toMap(verb -> verb.name().toLowerCase(Locale.ROOT), verb -> verb));

    public static Verb of(Node step) {
        return step.get("do").among(BY_NAME);
    }
}
