package org.ringsmith.dsl.show;

import java.math.BigInteger;
import org.ringsmith.dsl.model.ValueType;

/**
 * One number that a run depends on: an operand, the length or an item of a list, a context value or a position.
 *
 * @param name as a user spells it, and unique within a request
 * @param usual its value if nothing says otherwise; for a context value that has a default, that counts instead
 * @param isSample whether {@code usual} is made up, so that another value would serve as well
 */
record Setting(String name, Shown.Role role, ValueType type, BigInteger usual, boolean isSample) {
    @Override
    public boolean equals(Object other) {
        return other instanceof Setting setting && name.equals(setting.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
