/** Runs a target on devices, and brings a folder up to date with the files. */
@NullMarked
package org.ringsmith.generator.output;

import org.jspecify.annotations.NullMarked;
