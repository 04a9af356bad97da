/** Memory whose addresses stay valid after it is closed. This package is not exported, and is no API. */
@NullMarked
package org.ringsmith.runtime.pages;

import org.jspecify.annotations.NullMarked;
