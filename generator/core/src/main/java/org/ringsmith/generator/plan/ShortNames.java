package org.ringsmith.generator.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Shortens dotted paths to their last step where that is unambiguous, as a description's queues do. */
public final class ShortNames {
    private ShortNames() {}

    /** The short form of each path, in the given spelling. Two may still be equal if the spelling loses a difference. */
    public static Map<String, String> of(List<String> paths, UnaryOperator<String> spelling) {
        Map<String, Long> uses = paths.stream()
                .collect(Collectors.groupingBy(path -> spelling.apply(lastStep(path)), Collectors.counting()));
        Map<String, String> names = new HashMap<>();
        for (String path : paths) {
            String last = spelling.apply(lastStep(path));
            names.put(path, uses.getOrDefault(last, 0L) == 1 ? last : spelling.apply(path));
        }
        return names;
    }

    /** The same, with each path shortened as in the version that added it, so that later ones rename nothing. */
    public static Map<String, String> of(Map<String, Integer> versionsByPath, UnaryOperator<String> spelling) {
        Map<String, String> names = new HashMap<>();
        for (int version : new TreeSet<>(versionsByPath.values())) {
            List<String> known = versionsByPath.keySet().stream()
                    .filter(path -> versionsByPath.getOrDefault(path, version) <= version)
                    .toList();
            of(known, spelling).forEach(names::putIfAbsent);
        }
        return names;
    }

    public static Map<String, String> ofEntries(List<Entry> entries, UnaryOperator<String> spelling) {
        return of(entries.stream().collect(Collectors.toMap(Entry::path, Entry::since)), spelling);
    }

    public static String lastStep(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
