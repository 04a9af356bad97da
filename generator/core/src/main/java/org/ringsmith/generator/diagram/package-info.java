/** Bit diagrams of layouts, as plain shapes and as SVG. */
@NullMarked
package org.ringsmith.generator.diagram;

import org.jspecify.annotations.NullMarked;
