/** What registering memory takes on every device. It serves the loopback and the uverbs module, and is no API. */
@NullMarked
package org.ringsmith.runtime.registration;

import org.jspecify.annotations.NullMarked;
