/** Applications on the generated queues of Linux's io_uring. */
@NullMarked
package org.ringsmith.examples.uring;

import org.jspecify.annotations.NullMarked;
