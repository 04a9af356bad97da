package org.ringsmith.dsl.diff.trial;

import java.util.Set;
import org.ringsmith.dsl.model.Span;

/**
 * One way in which two outcomes differ.
 *
 * @param text reads on from the path
 * @param inputs those that it follows from
 * @param source the line of the new version that it comes from, or {@link Span#NONE}
 * @param was and {@code is}: what each version gives, where no bytes show that; else empty
 */
record Difference(Symptom symptom, String text, Set<String> inputs, Span source, String was, String is) {}
