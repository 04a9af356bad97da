/** Runs both versions of a part on one example, with the evaluator, and says how they differ. */
@NullMarked
package org.ringsmith.dsl.diff.trial;

import org.jspecify.annotations.NullMarked;
