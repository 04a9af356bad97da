/** Proves the demands on each path through lowered steps, and checks the ring protocol. */
@NullMarked
package org.ringsmith.dsl.resolve.queue.check;

import org.jspecify.annotations.NullMarked;
