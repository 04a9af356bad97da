/** Reads the descriptions of a git commit, with nothing checked out. */
@NullMarked
package org.ringsmith.dsl.diff.git;

import org.jspecify.annotations.NullMarked;
