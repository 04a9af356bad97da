/** The resolved model: immutable records with every name bound and every bit placed. */
@NullMarked
package org.ringsmith.dsl.model;

import org.jspecify.annotations.NullMarked;
