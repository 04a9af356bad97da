/** The ring protocol, written once: room, counters, fences, publishing, polling and retiring, as IR. It knows no target
 * language. Start at {@link org.ringsmith.generator.lower.Lowering}. */
@NullMarked
package org.ringsmith.generator.lower;

import org.jspecify.annotations.NullMarked;
