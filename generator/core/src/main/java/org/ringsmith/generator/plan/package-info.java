/** Decides which words, masks and stores a layout takes, for any target language. */
@NullMarked
package org.ringsmith.generator.plan;

import org.jspecify.annotations.NullMarked;
