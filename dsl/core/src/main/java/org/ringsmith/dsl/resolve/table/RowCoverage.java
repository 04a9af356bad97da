package org.ringsmith.dsl.resolve.table;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.resolve.scope.Session;

/**
 * Finds the cases that no row of a map matches, and the rows that match no case first. It splits the rows by the values
 * of one key after another, and takes all the values that no row names as one.
 */
final class RowCoverage {
    static final int MAX_MISSING = 256;

    private final List<ValueType> keys;
    private final List<Mapping.Row> rows;
    private final Session.Budget steps;
    private final BitSet reachable = new BitSet();
    private final Map<Integer, Integer> shadows = new HashMap<>();
    private final List<List<String>> missing = new ArrayList<>();
    private final List<String> path = new ArrayList<>();
    private boolean gaveUp;

    RowCoverage(List<ValueType> keys, List<Mapping.Row> rows, Session.Budget steps) {
        this.keys = keys;
        this.rows = rows;
        this.steps = steps;
        explore(IntStream.range(0, rows.size()).boxed().toList(), true);
    }

    boolean gaveUp() {
        return gaveUp;
    }

    boolean isReachable(int row) {
        return reachable.get(row);
    }

    /** An earlier row that takes some of this row's cases. */
    int shadowOf(int row) {
        return shadows.getOrDefault(row, 0);
    }

    /** Each as the patterns of a row that would match it. */
    List<List<String>> missing() {
        return missing;
    }

    /** {@code needed} is false among codes that an enum does not declare: they can arrive, but need no row. */
    private void explore(List<Integer> matching, boolean needed) {
        int column = path.size();
        gaveUp = gaveUp || !steps.take(1L + matching.size());
        if (gaveUp) {
            return;
        }
        if (matching.isEmpty() && column > 0) {
            if (needed && missing.size() < MAX_MISSING) {
                missing.add(Stream.concat(path.stream(), Collections.nCopies(keys.size() - column, "_").stream())
                        .toList());
            }
        } else if (!matching.isEmpty() && takesAll(matching.getFirst(), column)) {
            reachable.set(matching.getFirst());
            matching.forEach(row -> shadows.putIfAbsent(row, matching.getFirst()));
        } else {
            split(matching, needed);
        }
    }

    private boolean takesAll(int row, int fromColumn) {
        return rows.get(row).patterns().stream().skip(fromColumn).allMatch(Mapping.Pattern::isWildcard);
    }

    private void split(List<Integer> matching, boolean needed) {
        ValueType type = keys.get(path.size());
        Map<Long, List<Integer>> byValue = new LinkedHashMap<>();
        List<Integer> wildcards = new ArrayList<>();
        Map<Long, String> names = names(type);
        names.keySet().forEach(value -> byValue.put(value, new ArrayList<>()));
        for (int row : matching) {
            Mapping.Pattern pattern = rows.get(row).patterns().get(path.size());
            if (pattern.isWildcard()) {
                wildcards.add(row);
            }
            for (Mapping.Value value : pattern.values()) {
                byValue.computeIfAbsent(value.number(), key -> new ArrayList<>())
                        .add(row);
                names.putIfAbsent(
                        value.number(), value.name().isEmpty() ? Long.toUnsignedString(value.number()) : value.name());
            }
        }
        for (Map.Entry<Long, List<Integer>> value : byValue.entrySet()) {
            if (gaveUp) {
                return;
            }
            List<Integer> both = Stream.concat(value.getValue().stream(), wildcards.stream())
                    .sorted()
                    .toList();
            descend(Objects.requireNonNull(names.get(value.getKey())), both, needed);
        }
        boolean isEnum =
                type instanceof ValueType.Named named && named.enumeration().style() != Enumeration.Style.FLAGS;
        Range range = type.range();
        if (isEnum || range.max().subtract(range.min()).compareTo(BigInteger.valueOf(byValue.size())) >= 0) {
            descend("_", wildcards, needed && !isEnum);
        }
    }

    private void descend(String pattern, List<Integer> matching, boolean needed) {
        path.add(pattern);
        explore(matching, needed);
        path.removeLast();
    }

    /** The values that need a row each; none for integers and flags, which can only be covered by counting. */
    private static Map<Long, String> names(ValueType type) {
        Map<Long, String> names = new LinkedHashMap<>();
        if (type instanceof ValueType.Bool) {
            names.put(0L, "false");
            names.put(1L, "true");
        } else if (type instanceof ValueType.Kind kind) {
            kind.requests()
                    .kinds()
                    .forEach(each -> names.put(
                            (long) names.size(), written(kind.requests().name(), each.name())));
        } else if (type instanceof ValueType.Named(Enumeration codes) && codes.style() != Enumeration.Style.FLAGS) {
            codes.members().forEach(member -> names.putIfAbsent(member.value(), written(codes.name(), member.name())));
        }
        return names;
    }

    private static String written(String type, String member) {
        return Set.of("if", "else", "true", "false", "invalid").contains(member) ? type + "." + member : member;
    }
}
