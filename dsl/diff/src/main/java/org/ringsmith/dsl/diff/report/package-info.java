/** What a diff found, the breaks that are accepted, and its forms as text, Markdown and JSON. */
@NullMarked
package org.ringsmith.dsl.diff.report;

import org.jspecify.annotations.NullMarked;
