/** Runs both versions of a queue on the same inputs, in search of one that tells them apart. */
@NullMarked
package org.ringsmith.dsl.diff.search;

import org.jspecify.annotations.NullMarked;
