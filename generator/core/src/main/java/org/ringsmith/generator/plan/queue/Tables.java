package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Exprs;

/** Calls of maps and error tables, as conditions and values that never refuse. */
public final class Tables {
    private static final int MOST_SPELLED_OUT = 32;

    private Tables() {}

    /**
     * Whether the table stays a call. Spelled out, one of several keys would bury whatever tests its value, and a long
     * one would take minutes to simplify.
     */
    public static boolean isCalled(Expr.Lookup lookup) {
        long open = lookup.arguments().stream()
                .filter(argument -> !(argument instanceof Literal))
                .count();
        Mapping mapping = lookup.mapping();
        if (open > 0 && isLong(mapping)) {
            return Exprs.isTotal(mapping) || mapping.result().range().bits() < Long.SIZE - 1;
        }
        return open > 1 && isNarrow(mapping);
    }

    public static boolean isLong(Mapping mapping) {
        return mapping.rows().stream().map(Mapping.Row::result).distinct().count() > MOST_SPELLED_OUT;
    }

    /** Whether 32 bits hold its values, and one more that stands for a refusal. */
    public static boolean isNarrow(Mapping mapping) {
        return mapping.result().range().bits() < Integer.SIZE - 1;
    }

    /** The same call of a table that gives one more than its type's greatest value where it would refuse. */
    public static Expr.Lookup completed(Expr.Lookup lookup) {
        Mapping mapping = lookup.mapping();
        if (Exprs.isTotal(mapping)) {
            return lookup;
        }
        List<Mapping.Row> rows = new ArrayList<>();
        mapping.rows()
                .forEach(row -> rows.add(new Mapping.Row(
                        row.patterns(), Objects.requireNonNullElse(row.result(), none(mapping)), row.origin())));
        rows.add(new Mapping.Row(
                Collections.nCopies(mapping.keys().size(), new Mapping.Pattern(List.of())),
                none(mapping),
                Origin.NONE));
        return new Expr.Lookup(
                new Mapping(mapping.name(), mapping.keys(), mapping.result(), rows, mapping.origin()),
                lookup.arguments());
    }

    private static Mapping.Value none(Mapping mapping) {
        return new Mapping.Value(mapping.result().range().max().longValue() + 1, "invalid");
    }

    public static Expr hasValue(Expr.Lookup lookup) {
        if (Exprs.isTotal(lookup.mapping())) {
            return Expr.TRUE;
        }
        if (isCalled(lookup)) {
            return Exprs.binary(
                    Expr.Operator.NOT_EQUAL,
                    completed(lookup),
                    Exprs.literal(none(lookup.mapping()), lookup.mapping().result()));
        }
        Expr chain = Expr.FALSE;
        for (Mapping.Row row : byResult(lookup.mapping()).reversed()) {
            chain = Simplifier.chooseTruth(
                    matches(lookup.mapping(), row, lookup.arguments()), Exprs.bool(row.result() != null), chain);
        }
        return chain;
    }

    /** The table as a chain of conditionals. Its last value also stands for the keys that it refuses. */
    public static Expr spelledOut(Expr.Lookup lookup) {
        Expr chain = null;
        for (Mapping.Row row : byResult(lookup.mapping()).reversed()) {
            if (row.result() != null) {
                Literal value = Exprs.literal(row.result(), lookup.mapping().result());
                chain = chain == null
                        ? value
                        : Simplifier.choose(matches(lookup.mapping(), row, lookup.arguments()), value, chain);
            }
        }
        return chain == null ? Expr.FALSE : chain;
    }

    /** With one key, rows of the same result become one, which keeps the chain of a long error table short. */
    private static List<Mapping.Row> byResult(Mapping mapping) {
        if (mapping.keys().size() != 1) {
            return mapping.rows();
        }
        Set<Long> seen = new HashSet<>();
        Map<Optional<Mapping.Value>, List<Mapping.Value>> keys = new LinkedHashMap<>();
        Mapping.Row fallback = null;
        for (Mapping.Row row : mapping.rows()) {
            if (row.patterns().getFirst().isWildcard()) {
                fallback = row;
                break;
            }
            for (Mapping.Value key : row.patterns().getFirst().values()) {
                if (seen.add(key.number())) {
                    keys.computeIfAbsent(Optional.ofNullable(row.result()), result -> new ArrayList<>())
                            .add(key);
                }
            }
        }
        if (fallback != null) {
            keys.remove(Optional.ofNullable(fallback.result()));
        }
        List<Mapping.Row> rows = new ArrayList<>();
        keys.forEach((result, values) ->
                rows.add(new Mapping.Row(List.of(new Mapping.Pattern(values)), result.orElse(null), Origin.NONE)));
        if (fallback != null) {
            rows.add(fallback);
        }
        return rows;
    }

    /** The values that a row names for one key. */
    public static List<Literal> keys(Mapping mapping, Mapping.Row row, int key) {
        return row.patterns().get(key).values().stream()
                .map(value -> Exprs.literal(value, mapping.keys().get(key).type()))
                .toList();
    }

    public static Expr matches(Mapping mapping, Mapping.Row row, List<Expr> arguments) {
        Expr all = Expr.TRUE;
        for (int i = 0; i < arguments.size(); i++) {
            Mapping.Pattern pattern = row.patterns().get(i);
            if (!pattern.isWildcard()) {
                all = Exprs.and(all, Exprs.oneOf(arguments.get(i), keys(mapping, row, i)));
            }
        }
        return all;
    }
}
