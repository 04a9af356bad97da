/**
 * Resolved queues. Statements and expressions are lowered: an entry is specialised for each kind of request, and
 * {@code let}, {@code match}, {@code has}, {@code ??} and {@code ignore} are gone.
 */
@NullMarked
package org.ringsmith.dsl.model.queue;

import org.jspecify.annotations.NullMarked;
