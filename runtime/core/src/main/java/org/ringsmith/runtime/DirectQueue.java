package org.ringsmith.runtime;

/**
 * Marks the faster form of a generated queue, which reaches the memory of a {@link RingArena} by its address. It behaves
 * as the checked form does, so a program asks only to be sure of its speed.
 */
public interface DirectQueue {}
