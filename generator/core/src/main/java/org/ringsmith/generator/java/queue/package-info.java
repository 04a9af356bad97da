/** Turns queues into Java: planners decide the checks, words and stores, and printers spell them. */
@NullMarked
package org.ringsmith.generator.java.queue;

import org.jspecify.annotations.NullMarked;
