/** The way into the language: {@link org.ringsmith.dsl.Descriptions} turns text into devices and findings. */
@NullMarked
package org.ringsmith.dsl;

import org.jspecify.annotations.NullMarked;
