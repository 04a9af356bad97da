/** From text to the syntax tree, and from the tree back to places in the text. */
@NullMarked
package org.ringsmith.dsl.syntax;

import org.jspecify.annotations.NullMarked;
