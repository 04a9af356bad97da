/** The Maven plugin. Its goals and their parameters are its interface; the classes are not. */
@NullMarked
package org.ringsmith.maven;

import org.jspecify.annotations.NullMarked;
