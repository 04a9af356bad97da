/** Language features for the Generic Editor, each one a request to the server. */
@NullMarked
package org.ringsmith.eclipse.editor;

import org.jspecify.annotations.NullMarked;
