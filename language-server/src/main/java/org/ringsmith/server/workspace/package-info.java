/** The files that the server knows, their texts and their analyses. Only the worker thread touches them. */
@NullMarked
package org.ringsmith.server.workspace;

import org.jspecify.annotations.NullMarked;
