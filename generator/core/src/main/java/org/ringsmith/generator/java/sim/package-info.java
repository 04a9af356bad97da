/** The device's side of the queues, in Java alone: a reader for each work queue, and a writer for each completion queue. */
@NullMarked
package org.ringsmith.generator.java.sim;

import org.jspecify.annotations.NullMarked;
