/** Lowers completion queues. Start at {@link org.ringsmith.generator.lower.poll.Polling}. */
@NullMarked
package org.ringsmith.generator.lower.poll;

import org.jspecify.annotations.NullMarked;
