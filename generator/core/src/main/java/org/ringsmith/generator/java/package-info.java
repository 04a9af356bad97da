/** Prints Java. */
@NullMarked
package org.ringsmith.generator.java;

import org.jspecify.annotations.NullMarked;
