/** The requests beyond the standard protocol, by which editors reach the generator, the diff and the decoder. */
@NullMarked
package org.ringsmith.server.tool;

import org.jspecify.annotations.NullMarked;
