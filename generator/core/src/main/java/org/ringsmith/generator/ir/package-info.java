/** What a queue does, in typed statements that any target language can print. Names are wishes: each printer makes its own
 * identifiers from them. */
@NullMarked
package org.ringsmith.generator.ir;

import org.jspecify.annotations.NullMarked;
