/** Resolves enums, error tables, maps and sets of requests. */
@NullMarked
package org.ringsmith.dsl.resolve.table;

import org.jspecify.annotations.NullMarked;
