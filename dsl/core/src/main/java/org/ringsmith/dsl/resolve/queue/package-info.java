/**
 * Resolves a device's queues. These classes gather the {@code parts}, have {@code lower} fill in their bodies, and hand
 * those to {@code check}.
 */
@NullMarked
package org.ringsmith.dsl.resolve.queue;

import org.jspecify.annotations.NullMarked;
