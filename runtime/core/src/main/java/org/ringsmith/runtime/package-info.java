/** The interfaces that every generated verbs device implements, so that an application is written once. */
@NullMarked
package org.ringsmith.runtime;

import org.jspecify.annotations.NullMarked;
