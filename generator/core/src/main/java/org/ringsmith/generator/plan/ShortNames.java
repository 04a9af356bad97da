package org.ringsmith.generator.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    public static String lastStep(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
