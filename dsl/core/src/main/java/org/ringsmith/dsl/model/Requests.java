package org.ringsmith.dsl.model;

import java.util.List;

/**
 * What a work queue takes.
 *
 * @param builtIn whether this is verbs' {@code Send} or {@code Recv}, amended or not
 */
public record Requests(String name, List<Kind> kinds, boolean builtIn, Origin origin) {

    /**
     * A leaf of the tree of requests.
     *
     * @param families those above it, outermost first
     * @param operands the root's first, its own last
     * @param builtIn whether the verbs library declares it, so that the runtime's interfaces have methods for it
     * @param added the last of the operands of a built-in kind, which the device has added and those methods lack
     */
    public record Kind(
            String name,
            List<String> families,
            List<Variable> operands,
            boolean builtIn,
            List<Variable> added,
            Origin origin) {}
}
