package org.ringsmith.dsl.diff.trial;

import org.ringsmith.dsl.diff.report.Example;
import org.ringsmith.dsl.model.Span;

/**
 * A difference that the evaluator has confirmed.
 *
 * @param text reads on from the path
 * @param source the line of the new version that it comes from, or {@link Span#NONE}
 */
public record Witness(Symptom symptom, String text, Example example, Span source) {}
