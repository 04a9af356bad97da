/** Applications that know no device: each runs unchanged on a loopback device and on a real one. */
@NullMarked
package org.ringsmith.examples;

import org.jspecify.annotations.NullMarked;
