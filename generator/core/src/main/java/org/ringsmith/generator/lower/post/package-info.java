/** Lowers work queues. Start at {@link org.ringsmith.generator.lower.post.WorkQueues}. */
@NullMarked
package org.ringsmith.generator.lower.post;

import org.jspecify.annotations.NullMarked;
