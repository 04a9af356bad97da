package org.ringsmith.importer.mask;

import java.util.List;

/**
 * A sign that a mask is for some words.
 *
 * @param reason what the header shows, in words that hold for all masks that have this clue
 */
record Clue(Mask mask, List<Holder> holders, String reason) {}
