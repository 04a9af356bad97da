/**
 * Binds the names in statements and expressions, and turns them into steps, with demands for what has to be proved.
 */
@NullMarked
package org.ringsmith.dsl.resolve.queue.lower;

import org.jspecify.annotations.NullMarked;
