/** The example applications on a real device. */
@NullMarked
package org.ringsmith.examples.real;

import org.jspecify.annotations.NullMarked;
