/** Drives a device's generated classes through a trace. This is the inside of {@code ringsmith replay}, not an API. */
@NullMarked
package org.ringsmith.replay;

import org.jspecify.annotations.NullMarked;
