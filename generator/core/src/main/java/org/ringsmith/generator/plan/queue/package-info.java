/** Decides which bytes a request stores and which a completion reads, in terms of the model's expressions. */
@NullMarked
package org.ringsmith.generator.plan.queue;

import org.jspecify.annotations.NullMarked;
