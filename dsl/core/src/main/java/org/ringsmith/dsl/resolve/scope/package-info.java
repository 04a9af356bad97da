/** What names mean in a device, the values of constants, and where findings go. */
@NullMarked
package org.ringsmith.dsl.resolve.scope;

import org.jspecify.annotations.NullMarked;
