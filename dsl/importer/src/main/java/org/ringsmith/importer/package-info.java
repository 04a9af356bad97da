/** Turns a C header into {@code .wqe} text. {@link org.ringsmith.importer.HeaderImporter} is the way in. */
@NullMarked
package org.ringsmith.importer;

import org.jspecify.annotations.NullMarked;
