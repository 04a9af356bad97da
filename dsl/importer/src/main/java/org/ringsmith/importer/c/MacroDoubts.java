package org.ringsmith.importer.c;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Why a macro may mean something else to a compiler, at each offset. */
final class MacroDoubts {
    /**
     * A line that sets a macro, or would have.
     *
     * @param around the conditionals in doubt that it stands in
     * @param doubt the reason that holds whatever becomes of those, or empty
     */
    private record Change(List<Conditional> around, String doubt) {}

    private final Map<String, NavigableMap<Integer, Change>> changes = new HashMap<>();

    /** A {@code #define} or an {@code #undef}. */
    void set(String name, int offset, Collection<Conditional> open) {
        put(
                name,
                offset,
                new Change(open.stream().filter(group -> !group.doubt.isEmpty()).toList(), ""));
    }

    /** Those that are set anywhere, even in a skipped branch that is in doubt. */
    Set<String> names() {
        return changes.keySet();
    }

    void doubt(String name, int offset, String reason) {
        put(name, offset, new Change(List.of(), reason));
    }

    private void put(String name, int offset, Change change) {
        changes.computeIfAbsent(name, key -> new TreeMap<>()).put(offset, change);
    }

    /** Why it may expand to something else, or empty. With no other branch, it would not expand at all. */
    String ofValue(String name, int offset) {
        return find(name, offset, group -> group.hasAlternative || group.tested.equals(name));
    }

    /** Why an {@code #if} that tests it may go another way, or empty. */
    String ofTest(String name, int offset) {
        return find(name, offset, group -> group.end < offset && !group.guards);
    }

    private String find(String name, int offset, Predicate<Conditional> counts) {
        var last = changes.getOrDefault(name, Collections.emptyNavigableMap()).floorEntry(offset);
        return last == null
                ? ""
                : last.getValue().around().stream()
                        .filter(counts)
                        .map(group -> group.doubt)
                        .findFirst()
                        .orElse(last.getValue().doubt());
    }
}
