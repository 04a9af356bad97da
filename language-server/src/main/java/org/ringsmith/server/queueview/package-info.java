/** The page that editors show while the cursor is in a queue. */
@NullMarked
package org.ringsmith.server.queueview;

import org.jspecify.annotations.NullMarked;
