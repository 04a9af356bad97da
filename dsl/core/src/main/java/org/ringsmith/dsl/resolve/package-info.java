/**
 * Runs the resolver over files and devices. Its stages are {@code scope}, {@code table}, {@code layout} and {@code queue},
 * and each knows only those before it.
 */
@NullMarked
package org.ringsmith.dsl.resolve;

import org.jspecify.annotations.NullMarked;
