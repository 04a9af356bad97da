/** Finds the dumps in a log. It knows no device. */
@NullMarked
package org.ringsmith.dsl.decode.log;

import org.jspecify.annotations.NullMarked;
