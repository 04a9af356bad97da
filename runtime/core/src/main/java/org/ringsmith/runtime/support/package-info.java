/** What generated queues are built on. Applications have no use for it. */
@NullMarked
package org.ringsmith.runtime.support;

import org.jspecify.annotations.NullMarked;
