package org.ringsmith.dsl.model;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table from keys to a value. The first row that matches counts; {@code else} is a last row of wildcards. */
public record Mapping(String name, List<Variable> keys, ValueType result, List<Row> rows, Origin origin) {

    /**
     * A key or result.
     *
     * @param number its low 64 bits; {@link #exact} adds the sign
     * @param name that of the enum member or request kind, or empty
     */
    public record Value(long number, String name) {
        /** The number, as a key or result of that type. */
        public BigInteger exact(ValueType type) {
            return type.range().min().signum() < 0 ? BigInteger.valueOf(number) : Range.unsignedValue(number);
        }
    }

    /** Matches any of its values, or anything if it has none. A family of requests is spelled out. */
    public record Pattern(List<Value> values) {
        public boolean isWildcard() {
            return values.isEmpty();
        }

        public boolean matches(long key) {
            for (Value value : values) {
                if (value.number() == key) {
                    return true;
                }
            }
            return isWildcard();
        }
    }

    /**
     * One line of the table.
     *
     * @param result null for {@code invalid}
     */
    public record Row(List<Pattern> patterns, @Nullable Value result, Origin origin) {
        public boolean matches(long... keys) {
            for (int i = 0; i < keys.length; i++) {
                if (!patterns.get(i).matches(keys[i])) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Empty where the table says {@code invalid} or has no row. */
    public Optional<Value> lookup(long... keyValues) {
        return rows.stream().filter(row -> row.matches(keyValues)).findFirst().map(Row::result);
    }
}
