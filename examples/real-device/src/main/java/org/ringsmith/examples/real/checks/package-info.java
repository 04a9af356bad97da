/** What is checked against the kernel's Soft-RoCE device, as the root of a guest. */
@NullMarked
package org.ringsmith.examples.real.checks;

import org.jspecify.annotations.NullMarked;
