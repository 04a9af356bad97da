/** What the checks report, and the catalogue of their codes. */
@NullMarked
package org.ringsmith.dsl.finding;

import org.jspecify.annotations.NullMarked;
