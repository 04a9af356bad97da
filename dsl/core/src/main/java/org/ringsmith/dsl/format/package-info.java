/** Lays out descriptions. It works on tokens, so it can change nothing but the space between them. */
@NullMarked
package org.ringsmith.dsl.format;

import org.jspecify.annotations.NullMarked;
