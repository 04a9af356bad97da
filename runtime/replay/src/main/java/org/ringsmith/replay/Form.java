package org.ringsmith.replay;

/** The calls through which a trace's steps are made. */
public enum Form {
    /** Posts lists, and polls in bulk. */
    LIST,
    /** Posts all or nothing, and after a refusal posts the accepted requests again. Polls lazily. */
    BUILDER
}
