/** Reads requests back from their bytes, by a work queue's own entry. */
@NullMarked
package org.ringsmith.dsl.decode.request;

import org.jspecify.annotations.NullMarked;
