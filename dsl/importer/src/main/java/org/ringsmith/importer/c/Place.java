package org.ringsmith.importer.c;

/** A line of a header. */
public record Place(String file, int line) {}
