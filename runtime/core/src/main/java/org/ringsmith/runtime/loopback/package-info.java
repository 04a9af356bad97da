/** A device in software, for testing RDMA code without a card. */
@NullMarked
package org.ringsmith.runtime.loopback;

import org.jspecify.annotations.NullMarked;
