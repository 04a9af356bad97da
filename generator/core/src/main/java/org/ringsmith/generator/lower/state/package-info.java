/** What both sorts of queue are lowered with: their fields and memory, ring arithmetic, doorbells and the direct form. */
@NullMarked
package org.ringsmith.generator.lower.state;

import org.jspecify.annotations.NullMarked;
