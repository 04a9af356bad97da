/** Turns resolved devices into files. */
@NullMarked
package org.ringsmith.generator;

import org.jspecify.annotations.NullMarked;
