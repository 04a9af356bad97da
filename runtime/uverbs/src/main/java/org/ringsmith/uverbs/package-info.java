/** Real devices, through the kernel's uverbs interface. Start at {@link org.ringsmith.uverbs.UverbsDevice}. */
@NullMarked
package org.ringsmith.uverbs;

import org.jspecify.annotations.NullMarked;
