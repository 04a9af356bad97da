/** Works out what in the old version became what in the new. */
@NullMarked
package org.ringsmith.dsl.diff.match;

import org.jspecify.annotations.NullMarked;
