/** The plug-in's life cycle, its preferences, and helpers for the UI thread. */
@NullMarked
package org.ringsmith.eclipse;

import org.jspecify.annotations.NullMarked;
