/** Internal: reads a C header with Eclipse CDT, and lays out its types as gcc does for x86-64 Linux. */
@NullMarked
package org.ringsmith.importer.c;

import org.jspecify.annotations.NullMarked;
