/** Prints the queues of a lowered program as C. Start at {@link org.ringsmith.generator.c.queue.CQueues}. */
@NullMarked
package org.ringsmith.generator.c.queue;

import org.jspecify.annotations.NullMarked;
