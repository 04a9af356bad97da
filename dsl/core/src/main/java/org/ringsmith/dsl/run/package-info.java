/** Runs a queue's statements on given inputs, with no compiler. */
@NullMarked
package org.ringsmith.dsl.run;

import org.jspecify.annotations.NullMarked;
