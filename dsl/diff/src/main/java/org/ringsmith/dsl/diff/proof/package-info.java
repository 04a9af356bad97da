/** Turns both versions of a part into formulas, and asks a solver for inputs on which they differ. */
@NullMarked
package org.ringsmith.dsl.diff.proof;

import org.jspecify.annotations.NullMarked;
