/** The views that show the server's diagrams, comparisons and search results. */
@NullMarked
package org.ringsmith.eclipse.views;

import org.jspecify.annotations.NullMarked;
