package org.ringsmith.runtime;

/**
 * One pool of receives for many QPs. A message to any of them takes a receive, which completes on the completion queue
 * of that QP and with its number. One thread may post while each of those completion queues is polled by another.
 *
 * <p>A QP that fails flushes none of these receives, so {@link #noteError()} does nothing.
 */
public interface SharedRecvQueue extends RecvQueue {}
