/** What belongs to a project: generation on save, its settings, and new files. */
@NullMarked
package org.ringsmith.eclipse.project;

import org.jspecify.annotations.NullMarked;
