/** Lowers expressions to values of the IR. It knows nothing of rings. */
@NullMarked
package org.ringsmith.generator.lower.value;

import org.jspecify.annotations.NullMarked;
