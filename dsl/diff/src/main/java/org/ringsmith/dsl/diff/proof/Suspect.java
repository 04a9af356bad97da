package org.ringsmith.dsl.diff.proof;

import java.util.function.Supplier;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.trial.Symptom;

/**
 * A way in which the versions may differ.
 *
 * @param where tells apart suspects of one symptom, such as those of different rings
 * @param condition holds for all inputs on which they differ so, and perhaps for others
 * @param sharper a further such condition that costs more, for when the first has led to a false example
 */
record Suspect(Symptom symptom, String where, Term condition, Supplier<Term> sharper) {}
