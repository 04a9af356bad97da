package org.ringsmith.generator.java.sim;

/** Why a queue's device side cannot be generated. The host's side is generated all the same. */
final class NotInvertible extends Exception {
    private static final long serialVersionUID = 1L;

    NotInvertible(String reason) {
        super(reason);
    }
}
