/** Self-contained HTML pages: a device's reference, and the report of a diff. */
@NullMarked
package org.ringsmith.generator.html;

import org.jspecify.annotations.NullMarked;
