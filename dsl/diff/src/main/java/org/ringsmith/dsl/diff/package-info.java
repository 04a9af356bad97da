/** Compares two versions of a description by their resolved bits and meaning. {@link org.ringsmith.dsl.diff.Diff} is the way in. */
@NullMarked
package org.ringsmith.dsl.diff;

import org.jspecify.annotations.NullMarked;
