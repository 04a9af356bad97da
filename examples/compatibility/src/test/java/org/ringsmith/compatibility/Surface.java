package org.ringsmith.compatibility;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What users can rely on, as lines of text under their owners: types, commands or goals. A later surface must have
 * every line, apart from those that ask something of the user, of which it must have no more.
 */
final class Surface {
    static final String EXTENDABLE = "extendable";
    static final String MUST_IMPLEMENT = "must implement ";
    static final String MUST_GIVE = "must give ";
    /** The names of parameters follow it. They may change, but may not move. */
    static final String NAMES = " # ";

    private static final String INDENT = "  ";

    private final SortedMap<String, SortedSet<String>> owners = new TreeMap<>();

    static Surface parse(String text) {
        Surface surface = new Surface();
        Set<String> facts = new TreeSet<>();
        for (String line : text.lines().toList()) {
            if (line.startsWith(INDENT)) {
                facts.add(line.substring(INDENT.length()));
            } else {
                facts = surface.factsOf(line);
            }
        }
        return surface;
    }

    Set<String> factsOf(String owner) {
        return owners.computeIfAbsent(owner, _ -> new TreeSet<>());
    }

    Surface without(Surface other) {
        Surface rest = new Surface();
        rest.owners.putAll(owners);
        rest.owners.keySet().removeAll(other.owners.keySet());
        return rest;
    }

    String text() {
        StringBuilder text = new StringBuilder();
        owners.forEach((owner, facts) -> {
            text.append(owner).append('\n');
            facts.forEach(fact -> text.append(INDENT).append(fact).append('\n'));
        });
        return text.toString();
    }

    /** Lists what a user of this surface could no longer do with the later one. */
    List<String> breaksIn(Surface later) {
        List<String> breaks = new ArrayList<>();
        owners.forEach((owner, facts) -> {
            if (later.owners.containsKey(owner)) {
                compare(split(facts), split(later.owners.get(owner))).forEach(each -> breaks.add(owner + ": " + each));
            } else {
                breaks.add(owner + ": is gone");
            }
        });
        return breaks;
    }

    private static List<String> compare(Map<String, List<String>> before, Map<String, List<String>> after) {
        List<String> breaks = new ArrayList<>();
        before.forEach((fact, names) -> {
            if (fact.startsWith(MUST_IMPLEMENT) || fact.startsWith(MUST_GIVE)) {
                return;
            }
            List<String> laterNames = after.get(fact);
            if (laterNames == null) {
                breaks.add("lost " + fact);
            } else if (names.stream()
                    .anyMatch(n -> laterNames.contains(n) && laterNames.indexOf(n) != names.indexOf(n))) {
                breaks.add("reordered the parameters of " + fact);
            }
        });
        for (String fact : after.keySet()) {
            boolean binds =
                    fact.startsWith(MUST_GIVE) || (fact.startsWith(MUST_IMPLEMENT) && before.containsKey(EXTENDABLE));
            if (binds && !before.containsKey(fact)) {
                breaks.add("users now " + fact);
            }
        }
        return breaks;
    }

    private static Map<String, List<String>> split(Set<String> facts) {
        Map<String, List<String>> names = new TreeMap<>();
        for (String fact : facts) {
            int mark = fact.endsWith("\"") ? -1 : fact.indexOf(NAMES);
            if (mark < 0) {
                names.put(fact, List.of());
            } else {
                names.put(
                        fact.substring(0, mark),
                        List.of(fact.substring(mark + NAMES.length()).split(" ", -1)));
            }
        }
        return names;
    }
}
