/** Finds the masks of a header, and what it shows about their words. */
@NullMarked
package org.ringsmith.importer.mask;

import org.jspecify.annotations.NullMarked;
