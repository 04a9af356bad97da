/** One class for each editor feature. */
@NullMarked
package org.ringsmith.server.feature;

import org.jspecify.annotations.NullMarked;
