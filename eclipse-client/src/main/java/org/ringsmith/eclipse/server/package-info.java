/** Runs the language server and keeps it in step with the editors and the workspace. */
@NullMarked
package org.ringsmith.eclipse.server;

import org.jspecify.annotations.NullMarked;
