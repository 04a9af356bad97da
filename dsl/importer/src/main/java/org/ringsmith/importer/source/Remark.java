package org.ringsmith.importer.source;

/** Text about a line. */
public record Remark(Place place, String text) {}
