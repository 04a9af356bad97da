/** Completion. It reads the syntax tree where it can, since a half-typed queue has no resolved model. */
@NullMarked
package org.ringsmith.server.completion;

import org.jspecify.annotations.NullMarked;
