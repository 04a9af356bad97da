/** Prints C headers. */
@NullMarked
package org.ringsmith.generator.c;

import org.jspecify.annotations.NullMarked;
