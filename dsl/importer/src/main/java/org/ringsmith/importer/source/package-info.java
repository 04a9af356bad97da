/** The text of headers: its files, lines, comments and names. */
@NullMarked
package org.ringsmith.importer.source;

import org.jspecify.annotations.NullMarked;
