package org.ringsmith.importer.c;

import java.util.List;
import org.ringsmith.importer.source.Place;

/**
 * A C enum.
 *
 * @param name its tag, else its typedef's name, else empty
 */
public record Enumeration(String name, List<Constant> members, Place place, String doc) {}
