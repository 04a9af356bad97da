/** Turns hex dumps from logs into named fields. {@link org.ringsmith.dsl.decode.DumpDecoder} is the way in. */
@NullMarked
package org.ringsmith.dsl.decode;

import org.jspecify.annotations.NullMarked;
