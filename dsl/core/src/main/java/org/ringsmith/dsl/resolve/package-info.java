/** Binds names, places bits and checks what it builds. */
@NullMarked
package org.ringsmith.dsl.resolve;

import org.jspecify.annotations.NullMarked;
