package org.ringsmith.generator.diagram;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Shortens the names of one diagram so that they can still be told apart. */
final class Labels {
    /** How much is kept after the place where names start to differ. */
    private static final int DIFFERING_CHARS = 3;

    private final Set<String> names;
    private final Map<Integer, Map<String, String>> byLength = new HashMap<>();

    Labels(Collection<String> names) {
        this.names = Set.copyOf(names);
    }

    /** The name stays whole, and so may be too long, where no short form tells it from the others. */
    String shorten(String name, int maxChars) {
        return name.length() <= maxChars
                ? name
                : byLength.computeIfAbsent(maxChars, this::shortenAll).getOrDefault(name, name);
    }

    private Map<String, String> shortenAll(int maxChars) {
        Map<String, String> labels = new HashMap<>();
        for (List<String> alike : groups(names, name -> cutMiddle(name, maxChars))) {
            int same = sharedStart(alike);
            alike.forEach(name ->
                    labels.put(name, alike.size() == 1 ? cutMiddle(name, maxChars) : around(name, same, maxChars)));
        }
        groups(names, name -> labels.getOrDefault(name, name)).stream()
                .filter(alike -> alike.size() > 1)
                .forEach(alike -> alike.forEach(labels::remove));
        return labels;
    }

    private static Collection<List<String>> groups(Set<String> names, UnaryOperator<String> label) {
        return names.stream().collect(Collectors.groupingBy(label)).values();
    }

    private static int sharedStart(List<String> names) {
        String first = names.getFirst();
        int length = first.length();
        for (String name : names) {
            while (!name.regionMatches(0, first, 0, length)) {
                length--;
            }
        }
        return length;
    }

    private static String around(String name, int place, int maxChars) {
        if (place + DIFFERING_CHARS < maxChars) {
            return name.substring(0, maxChars - 1) + "…";
        }
        int start = Math.max(1, place - (maxChars - 2) / 2);
        return name.length() - start < maxChars
                ? "…" + name.substring(name.length() - maxChars + 1)
                : "…" + name.substring(start, start + maxChars - 2) + "…";
    }

    /** Long names tend to differ at their ends. */
    static String cutMiddle(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        int tail = (maxChars - 1) / 2;
        return text.substring(0, maxChars - 1 - tail) + "…" + text.substring(text.length() - tail);
    }

    /** Breaks a text into lines at its blanks. */
    static List<String> wrap(String text, int maxChars) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : text.split(" ", -1)) {
            if (!line.isEmpty() && line.length() + 1 + word.length() > maxChars) {
                lines.add(line);
                line = "";
            }
            line = line.isEmpty() ? cutMiddle(word, maxChars) : line + " " + word;
        }
        lines.add(line);
        return lines;
    }
}
