/** Prints the IR of queues and contexts as Java. It decides nothing of the protocol. */
@NullMarked
package org.ringsmith.generator.java.queue;

import org.jspecify.annotations.NullMarked;
