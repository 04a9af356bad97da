/** Cuts two versions of a queue into parts to compare, and gives both versions of a part the same inputs. */
@NullMarked
package org.ringsmith.dsl.diff.question;

import org.jspecify.annotations.NullMarked;
