package org.ringsmith.replay.c;

/** The calls through which a trace's steps are made. */
public enum CForm {
    /** Appends lists of buffers up to a refusal, and publishes. */
    LIST,
    /** Takes the functions for one buffer where it can. After a refusal it aborts, and appends the rest again. */
    BUILDER,
    /** Through the adapters of verbs. A step that their structs cannot express is made as in {@link #LIST}. */
    VERBS
}
