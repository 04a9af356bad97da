package org.ringsmith.importer.mask;

import java.util.List;

/**
 * Masks that follow each other, and the words that the header shows them to be for.
 *
 * @param option the value for {@code --masks}
 */
public record Hint(List<Mask> masks, List<Holder> holders, String option, String reason) {}
