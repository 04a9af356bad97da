/** Judges what was matched: each rule finds one family of changes. */
@NullMarked
package org.ringsmith.dsl.diff.rules;

import org.jspecify.annotations.NullMarked;
