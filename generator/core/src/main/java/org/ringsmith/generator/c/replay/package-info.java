/** The glue between generated C and the interpreter of traces, whose {@code replay.h} is in {@code runtime/replay}. */
@NullMarked
package org.ringsmith.generator.c.replay;

import org.jspecify.annotations.NullMarked;
