/** A small NVMe driver in user space, and the checks that it runs on QEMU's controller. */
@NullMarked
package org.ringsmith.examples.nvme;

import org.jspecify.annotations.NullMarked;
