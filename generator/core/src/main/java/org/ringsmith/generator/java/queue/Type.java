package org.ringsmith.generator.java.queue;

/** The Java type of a {@link Code}. */
enum Type {
    BOOLEAN,
    INT,
    LONG
}
