/** Places the bits of layouts, and checks that they neither overlap nor leave gaps. */
@NullMarked
package org.ringsmith.dsl.resolve.layout;

import org.jspecify.annotations.NullMarked;
