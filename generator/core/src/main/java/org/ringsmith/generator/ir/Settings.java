package org.ringsmith.generator.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Versioned;

/** A context: its values, and what creation checks of them. */
public record Settings(String name, Origin origin, List<Value> values, List<Rule> rules) {
    /**
     * One value.
     *
     * @param number the same, as the number that it stands for
     * @param mayLeaveRange whether its type holds values that its range does not
     * @param fallback the number that it is when it is not given
     * @param fallbackFits what must hold of that number where its 64 bits do not show it
     */
    public record Value(
            Val.Setting setting,
            Val number,
            Range range,
            boolean mayLeaveRange,
            @Nullable Val fallback,
            Val fallbackFits,
            int since,
            String doc)
            implements Versioned {}

    /** A truth that must hold, or a number that must be a power of two. */
    public record Rule(Val value, String text) {}
}
