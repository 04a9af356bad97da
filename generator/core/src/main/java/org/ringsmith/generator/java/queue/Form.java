package org.ringsmith.generator.java.queue;

/** How a request's method takes its payload. */
enum Form {
    /** The kind has no payload. */
    PLAIN,
    ONE_BUFFER,
    LIST,
    INLINE
}
