/** The language server's process and protocol. What it answers is worked out in the packages below. */
@NullMarked
package org.ringsmith.server;

import org.jspecify.annotations.NullMarked;
