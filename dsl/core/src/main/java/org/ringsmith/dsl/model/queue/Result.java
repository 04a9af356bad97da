package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Variable;

/**
 * What a poll gives. A member that a path does not assign is zero.
 *
 * @param members flat, in the order of declaration, whatever {@code if} they stand under
 * @param builtIn whether this is verbs' {@code Wc}, amended or not
 * @param added the last of the members of {@code Wc}, which the device has added
 */
public record Result(String name, List<Variable> members, boolean builtIn, List<Variable> added, Origin origin) {}
