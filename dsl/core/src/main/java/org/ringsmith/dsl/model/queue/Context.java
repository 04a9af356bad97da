package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Versioned;

/**
 * Values that are fixed and checked when a queue is created.
 *
 * @param key the value by which completions find the queue; at most 64 bits
 */
public record Context(String name, String key, List<Value> values, List<Rule> rules, Origin origin) {

    /**
     * One setting: an integer, a bool or an enum.
     *
     * @param fallback what it is when it is not given; it reads only earlier values. One added later has it.
     */
    public record Value(
            String name, ValueType type, @Nullable Expr fallback, int since, Origin origin) implements Versioned {}

    /**
     * A {@code require}.
     *
     * @param text the condition as written, for the message
     * @param origin that of the context, for a rule that follows from its queues
     */
    public record Rule(Expr condition, String text, Origin origin) {}
}
