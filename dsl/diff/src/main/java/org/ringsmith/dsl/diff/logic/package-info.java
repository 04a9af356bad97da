/** Formulas over exact integers, and a solver for them. It knows nothing of queues. */
@NullMarked
package org.ringsmith.dsl.diff.logic;

import org.jspecify.annotations.NullMarked;
