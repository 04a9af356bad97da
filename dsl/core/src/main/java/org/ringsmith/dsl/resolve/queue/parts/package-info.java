/**
 * What is known of queues while they are resolved. Lowering and the checks share this, and do not know each other.
 */
@NullMarked
package org.ringsmith.dsl.resolve.queue.parts;

import org.jspecify.annotations.NullMarked;
