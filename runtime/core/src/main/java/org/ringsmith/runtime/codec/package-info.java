/** What the flyweights of all layouts have in common. */
@NullMarked
package org.ringsmith.runtime.codec;

import org.jspecify.annotations.NullMarked;
