/** A whole device, which holds both its layouts and tables and the queues that are built on them. */
@NullMarked
package org.ringsmith.dsl.model.device;

import org.jspecify.annotations.NullMarked;
