/** The device's side of a description: reading the requests that a host posts, and writing their completions. */
@NullMarked
package org.ringsmith.runtime.device;

import org.jspecify.annotations.NullMarked;
