package org.ringsmith.dsl.decode.log;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Sorts rows by who wrote them. It knows no launcher: rows belong together if the words before them are the same, apart
 * from times and from numbers that behave like clocks or counters.
 */
final class Streams {
    private static final int MESSAGES_KEPT = 3;
    private static final int WIDEST_RANK = 5;
    private static final int NARROWEST_CLOCK = 9;
    private static final int NARROWEST_ID = 12;
    private static final Set<String> COUNTS = Set.of("seq", "line", "lineno", "row", "n");

    /** The labels form a tree of words. A message belongs to the node that its own first words lead to. */
    private static final class Node {
        final Map<String, Node> next = new HashMap<>();
        final Deque<Integer> messages = new ArrayDeque<>();
        final List<Sighting> rows = new ArrayList<>();
        Writer writer = Writer.UNKNOWN;
    }

    private final List<Line> lines;
    private final Map<Integer, List<String>> messages = new LinkedHashMap<>();
    private final Map<Sighting, List<Node>> paths = new HashMap<>();
    private final Node root = new Node();

    private Streams(List<Sighting> all, List<Line> lines) {
        this.lines = lines;
        BitSet near = new BitSet();
        all.forEach(each -> near.set(Math.max(0, each.index - Sighting.REACH), each.index));
        int longest = 0;
        for (Sighting each : all) {
            near.clear(each.index, each.lastIndex + 1);
            longest = Math.max(longest, each.row.label().length());
        }
        for (int i = near.nextSetBit(0); i >= 0; i = near.nextSetBit(i + 1)) {
            String text = lines.get(i).text();
            messages.put(i, Label.words(text.substring(0, Math.min(text.length(), longest + 32))));
        }
    }

    static List<List<Sighting>> of(List<Sighting> all, List<Line> lines) {
        if (all.isEmpty()) {
            return List.of();
        }
        Streams streams = new Streams(all, lines);
        alike(all.stream().filter(each -> each.row.hasOffset()).toList(), true).forEach(streams::tellLabelsFromOffsets);
        alike(all, false).forEach(streams::plant);
        return streams.sorted(all);
    }

    private static Collection<List<Sighting>> alike(List<Sighting> all, boolean byWidth) {
        Map<List<?>, List<Sighting>> groups = new LinkedHashMap<>();
        for (Sighting each : all) {
            List<?> key = List.of(
                    Label.wording(each.row.label()),
                    byWidth && each.row.offset().length() > WIDEST_RANK);
            groups.computeIfAbsent(key, any -> new ArrayList<>()).add(each);
        }
        return groups.values();
    }

    /** A number and a colon before a row may be a rank or a process, and not an offset. */
    private void tellLabelsFromOffsets(List<Sighting> group) {
        Row first = group.getFirst().row;
        int steps = 0;
        boolean numbered = true;
        for (int i = 1; i < group.size(); i++) {
            Row last = group.get(i - 1).row;
            Row row = group.get(i).row;
            steps += Placement.follows(last, row) || group.get(i - 1).repeated ? 1 : 0;
            boolean starts = group.get(i).index > group.get(i - 1).index + 1
                    && row.offset().matches("0+");
            numbered &= starts || Placement.countsOn(last.offset(), row.offset());
        }
        boolean narrow = first.offset().length() <= WIDEST_RANK;
        boolean named = narrow && startsMessage(Label.words(first.asLabelled().label()));
        // Among many ranks, a few differ by the size of a row.
        boolean areOffsets = narrow ? 2 * steps >= group.size() - 1 : steps > 0;
        if (!named && (areOffsets || group.size() == 1)) {
            return;
        }
        if (!named && numbered) {
            for (Sighting each : group) {
                each.counted = true;
                each.row = each.row.withoutOffset();
            }
        } else if (narrow || recur(group)) {
            group.forEach(each -> each.row = each.row.asLabelled());
        }
    }

    private static boolean recur(List<Sighting> group) {
        return group.stream().map(each -> each.row.offset()).distinct().count() < group.size()
                && group.stream().noneMatch(each -> each.row.offset().matches("0{4}.*0"));
    }

    private boolean startsMessage(List<String> words) {
        return messages.values().stream()
                .anyMatch(message -> message.size() > words.size()
                        && message.subList(0, words.size()).equals(words));
    }

    /** Gives each row of one wording its path in the tree. */
    private void plant(List<Sighting> group) {
        List<List<String>> labels =
                group.stream().map(each -> Label.words(each.row.label())).toList();
        BitSet idle = new BitSet();
        for (int column = 0; column < labels.getFirst().size() && labels.size() > 1; column++) {
            int at = column;
            List<String> values = labels.stream().map(words -> words.get(at)).toList();
            if (isClockOrId(values)) {
                idle.set(column);
            } else if (isCounter(
                            values,
                            column == 0 || COUNTS.contains(labels.getFirst().get(column - 1)))
                    && !startsMessage(labels.getFirst().subList(0, column + 1))) {
                idle.set(column);
                group.forEach(each -> each.counted = true);
            }
        }
        for (int i = 0; i < group.size(); i++) {
            List<Node> path = new ArrayList<>(List.of(root));
            for (int column = 0; column < labels.get(i).size(); column++) {
                String word = idle.get(column) ? Label.ANY : labels.get(i).get(column);
                path.add(path.getLast().next.computeIfAbsent(word, any -> new Node()));
            }
            if (path.getLast().writer.words().isEmpty()) {
                List<String> words = labels.get(i);
                path.getLast().writer = new Writer(IntStream.range(0, words.size())
                        .filter(column -> !idle.get(column))
                        .mapToObj(words::get)
                        .toList());
            }
            group.get(i).writer = path.getLast().writer;
            paths.put(group.get(i), path);
        }
    }

    private static boolean isClockOrId(List<String> values) {
        int width = values.stream().mapToInt(String::length).max().orElse(0);
        return (width >= NARROWEST_CLOCK
                        && rises(values, 0)
                        && !values.getFirst().equals(values.getLast()))
                || (width >= NARROWEST_ID && values.stream().distinct().count() == values.size());
    }

    /** A small number further on in a label is rather a rank, or a queue's. */
    private static boolean isCounter(List<String> values, boolean expected) {
        return rises(values, 1) && (expected || values.getFirst().length() >= 3);
    }

    private static boolean rises(List<String> values, int leastStep) {
        if (!values.stream().allMatch(value -> value.length() <= 32 && RowParser.isHex(value))) {
            return false;
        }
        Comparator<String> order = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        return IntStream.range(1, values.size())
                .allMatch(i -> order.compare(values.get(i), values.get(i - 1)) >= leastStep);
    }

    private List<List<Sighting>> sorted(List<Sighting> all) {
        List<List<Sighting>> streams = new ArrayList<>();
        int next = 0;
        for (Sighting each : all) {
            for (; next < each.index; next++) {
                deliver(next);
            }
            List<Node> path = Objects.requireNonNull(paths.get(each));
            List<Sighting> stream = path.getLast().rows;
            int since = stream.isEmpty() ? -1 : stream.getLast().index;
            each.before = path.reversed().stream()
                    .map(node -> node.messages.stream()
                            .filter(index -> index > since)
                            .map(index -> lines.get(index).text())
                            .toList())
                    .filter(texts -> !texts.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            if (stream.isEmpty()) {
                streams.add(stream);
            }
            stream.add(each);
        }
        return streams;
    }

    private void deliver(int index) {
        List<String> words = messages.get(index);
        if (words == null) {
            return;
        }
        Node node = root;
        for (String word : words) {
            Node next = node.next.getOrDefault(word, Label.isNumber(word) ? node.next.get(Label.ANY) : null);
            if (next == null) {
                break;
            }
            node = next;
        }
        node.messages.add(index);
        if (node.messages.size() > MESSAGES_KEPT) {
            node.messages.remove();
        }
    }
}
