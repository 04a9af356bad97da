package org.ringsmith.importer.c;

import org.ringsmith.importer.source.Place;

/** A macro that stands for a number or a range of bits, or a member of an enum. */
public record Constant(String name, Value value, Place place, String doc) {}
