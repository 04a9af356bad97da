package org.ringsmith.dsl.diff.rules;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;

/** Maps, compared by what they give for each key, so that rows may be reordered, joined or left to {@code else}. */
final class MapChanges implements Rule {
    private static final int MAX_STEPS = 5_000_000;

    @Override
    public void find(DeviceMatch match, Changes changes) {
        changes.addRenamed(ChangeKind.MAP_RENAMED, "", match.maps, Mapping::origin);
        changes.addNew(ChangeKind.MAP_ADDED, "", match.maps, Mapping::origin);
        changes.addRemoved(ChangeKind.MAP_REMOVED, "", match.maps);
        for (Pairing.Pair<Mapping> pair : match.maps.pairs()) {
            if (!Alike.equal(pair.before(), pair.after())) {
                new Comparison(match, pair.before(), pair.after(), changes).run();
            }
        }
    }

    static void compareResultTypes(DeviceMatch match, String path, Mapping old, Mapping now, Changes changes) {
        if (!Signatures.isSameType(match, old.result(), now.result())) {
            boolean keepsSource = JavaTypes.isSame(old.result(), now.result());
            String message = "gave " + FieldText.type(old.result()) + ", gives " + FieldText.type(now.result());
            changes.add(ChangeKind.SIGNATURE_CHANGED, path, true, keepsSource, now.origin(), message);
        }
    }

    /** A value of one key in each version. The old version could not say one that {@code isNew}. */
    private record Key(String label, long before, long after, boolean isNew) {}

    /** A key's place among each version's keys, or -1, and the values that are worth trying. */
    private record Column(int before, int after, List<Key> keys) {}

    /** The numbers of the rows that still match. */
    private record Live(List<Integer> before, List<Integer> after, boolean isNew) {}

    private static final class Comparison {
        private final DeviceMatch match;
        private final Mapping old;
        private final Mapping now;
        private final Changes changes;
        private final List<Column> columns = new ArrayList<>();
        private int steps;

        Comparison(DeviceMatch match, Mapping old, Mapping now, Changes changes) {
            this.match = match;
            this.old = old;
            this.now = now;
            this.changes = changes;
        }

        void run() {
            Pairing<Variable> keys = Pairing.ofVariables(old.keys(), now.keys());
            Signatures.compareParameters(match, old.name(), keys, now.origin(), changes);
            compareResultTypes(match, old.name(), old, now, changes);
            for (Variable key : old.keys()) {
                int after = keys.ofOld(key.name())
                        .map(pair -> now.keys().indexOf(pair.after()))
                        .orElse(-1);
                int before = old.keys().indexOf(key);
                columns.add(new Column(before, after, keysOf(before, after)));
            }
            for (Variable key : keys.added()) {
                int after = now.keys().indexOf(key);
                columns.add(new Column(-1, after, keysOfNew(after)));
            }
            descend(new Live(numbers(old), numbers(now), false), List.of());
            if (steps > MAX_STEPS) {
                String message = "has changed, and has too many cases to compare them all";
                changes.add(ChangeKind.MAP_ROW_CHANGED, old.name(), false, true, now.origin(), message);
            }
        }

        private static List<Integer> numbers(Mapping map) {
            return IntStream.range(0, map.rows().size()).boxed().toList();
        }

        private List<Key> keysOf(int before, int after) {
            ValueType oldType = old.keys().get(before).type();
            ValueType newType = after < 0 ? oldType : now.keys().get(after).type();
            Map<Long, String> newValues = after < 0 ? Map.of() : valuesOf(now, after, newType);
            Map<Long, String> oldValues = valuesOf(old, before, oldType);
            if (!isEnumerated(oldType)) {
                newValues.forEach((value, label) -> oldValues.putIfAbsent(value, label));
                long other = oldType.range().min().longValue();
                while (oldValues.containsKey(other)) {
                    other++;
                }
                oldValues.put(other, "else");
                oldValues.keySet().removeIf(value -> !holds(oldType, value));
            }
            List<Key> keys = new ArrayList<>();
            Set<Long> taken = new HashSet<>();
            oldValues.forEach((value, label) -> {
                long translated = after < 0
                        ? value
                        : match.translate(Range.unsignedValue(value), oldType, newType)
                                .longValue();
                if (after < 0 || !isGone(label, oldType, newType, translated)) {
                    keys.add(new Key(label, value, translated, false));
                    taken.add(translated);
                }
            });
            newValues.forEach((value, label) -> {
                if (!taken.contains(value)) {
                    keys.add(new Key(label, value, value, true));
                }
            });
            return keys;
        }

        /** Such a key is reported with its enum or its requests. */
        private boolean isGone(String label, ValueType oldType, ValueType newType, long translated) {
            if (isEnumerated(oldType)
                    && oldType instanceof ValueType.Named was
                    && newType instanceof ValueType.Named is) {
                return match.codes(was.enumeration(), is.enumeration())
                        .members
                        .ofOld(label)
                        .isEmpty();
            }
            return oldType instanceof ValueType.Kind && translated < 0;
        }

        /** Old callers are taken to give the least value for a key that is new. */
        private List<Key> keysOfNew(int after) {
            ValueType type = now.keys().get(after).type();
            Map<Long, String> values = new TreeMap<>(valuesOf(now, after, type));
            if (!isEnumerated(type)) {
                values.putIfAbsent(
                        type.range().min().longValue(), type.range().min().toString());
            }
            List<Key> keys = new ArrayList<>();
            values.forEach((value, label) -> keys.add(new Key(label, value, value, !keys.isEmpty())));
            return keys;
        }

        private static boolean holds(ValueType type, long value) {
            return type.range().contains(Range.unsignedValue(value))
                    || type.range().contains(BigInteger.valueOf(value));
        }

        private static boolean isEnumerated(ValueType type) {
            return type instanceof ValueType.Named named
                    ? named.enumeration().style() != Enumeration.Style.FLAGS
                    : type instanceof ValueType.Bool || type instanceof ValueType.Kind;
        }

        /** All of a type that has few values, and else those that the rows name. */
        private static Map<Long, String> valuesOf(Mapping map, int column, ValueType type) {
            Map<Long, String> values = new LinkedHashMap<>();
            if (!isEnumerated(type)) {
                map.rows().stream()
                        .flatMap(row -> row.patterns().get(column).values().stream())
                        .forEach(value -> values.putIfAbsent(value.number(), FieldText.value(value)));
            } else if (type instanceof ValueType.Named named) {
                named.enumeration().members().forEach(member -> values.putIfAbsent(member.value(), member.name()));
            } else if (type instanceof ValueType.Kind kind) {
                kind.requests().kinds().forEach(each -> values.put((long) values.size(), each.name()));
            } else {
                values.put(0L, "false");
                values.put(1L, "true");
            }
            return values;
        }

        /** Keys that leave the same rows alive are tried together. */
        private void descend(Live live, List<String> labels) {
            if (labels.size() == columns.size()) {
                compare(live, labels);
                return;
            }
            Column column = columns.get(labels.size());
            Map<Live, List<String>> groups = new LinkedHashMap<>();
            for (Key key : column.keys()) {
                steps += 1 + live.before().size() + live.after().size();
                if (steps > MAX_STEPS) {
                    return;
                }
                Live rest = new Live(
                        matching(old, live.before(), column.before(), key.before()),
                        matching(now, live.after(), column.after(), key.after()),
                        live.isNew() || key.isNew());
                groups.computeIfAbsent(rest, rows -> new ArrayList<>()).add(key.label());
            }
            groups.forEach((rest, keys) -> {
                List<String> longer = new ArrayList<>(labels);
                longer.add(
                        groups.size() == 1 && keys.size() > 1
                                ? "_"
                                : String.join("|", keys.stream().sorted().toList()));
                descend(rest, longer);
            });
        }

        private static List<Integer> matching(Mapping map, List<Integer> rows, int column, long key) {
            return column < 0
                    ? rows
                    : rows.stream()
                            .filter(row ->
                                    map.rows().get(row).patterns().get(column).matches(key))
                            .toList();
        }

        private void compare(Live live, List<String> labels) {
            Optional<Mapping.Row> oldRow = live.before().stream().findFirst().map(old.rows()::get);
            Optional<Mapping.Row> newRow = live.after().stream().findFirst().map(now.rows()::get);
            Optional<Mapping.Value> was = live.isNew() ? Optional.empty() : oldRow.map(Mapping.Row::result);
            Optional<Mapping.Value> is = newRow.map(Mapping.Row::result);
            boolean leftToElse = live.isNew()
                    && newRow.stream().flatMap(row -> row.patterns().stream()).allMatch(Mapping.Pattern::isWildcard);
            if (leftToElse || match.isSameResult(old, was, now, is)) {
                return;
            }
            String path = old.name() + "(" + String.join(",", labels) + ")";
            Origin origin = newRow.map(Mapping.Row::origin).orElse(now.origin());
            String gave = was.map(FieldText::value).orElse("");
            String gives = is.map(FieldText::value).orElse("");
            if (was.isEmpty()) {
                changes.add(ChangeKind.MAP_ROW_ADDED, path, true, true, origin, "is new, and gives " + gives);
            } else if (is.isEmpty()) {
                changes.add(ChangeKind.MAP_ROW_REMOVED, path, false, true, origin, "gave " + gave + ", is refused");
            } else {
                changes.add(ChangeKind.MAP_ROW_CHANGED, path, false, true, origin, "gave " + gave + ", gives " + gives);
            }
        }
    }
}
