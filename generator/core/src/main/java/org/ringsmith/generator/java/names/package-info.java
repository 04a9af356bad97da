/** What the things of a description are called in Java. */
@NullMarked
package org.ringsmith.generator.java.names;

import org.jspecify.annotations.NullMarked;
