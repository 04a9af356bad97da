/** Where names are declared and used, for editors. */
@NullMarked
package org.ringsmith.dsl.symbol;

import org.jspecify.annotations.NullMarked;
