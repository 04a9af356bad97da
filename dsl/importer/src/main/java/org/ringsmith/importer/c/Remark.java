package org.ringsmith.importer.c;

/** Text about a line. */
public record Remark(Place place, String text) {}
