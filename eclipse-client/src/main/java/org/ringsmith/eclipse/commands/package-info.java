/** Handlers of the plug-in's commands. */
@NullMarked
package org.ringsmith.eclipse.commands;

import org.jspecify.annotations.NullMarked;
