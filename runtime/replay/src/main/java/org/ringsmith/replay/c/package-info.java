/**
 * Runs traces on generated C. They become one script, which an interpreter in C runs in a process of its own or in a
 * kernel. Its replies become the results that the Java gives, and are compared in the same way.
 */
@NullMarked
package org.ringsmith.replay.c;

import org.jspecify.annotations.NullMarked;
