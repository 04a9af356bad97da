package org.ringsmith.generator.diagram;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.diagram.Strip.Piece;

/** Cuts a layout into the lines of its diagram. The work follows the number of fields, not the size in bytes. */
final class Strips {
    static final int MAX_ROWS = 512;
    private static final int MAX_PIECES_IN_ROW = 256;
    /** Rows of one field, or elements of an array of layouts, that are still drawn in full. */
    private static final int MAX_UNFOLDED = 4;

    private static final Pattern INDEX = Pattern.compile("\\[(\\d+)]");

    private final Layout layout;
    private final List<Field> fields;
    private final Lanes lanes;
    private final long byteSize;
    private final int rowBytes;
    private final ByteOrder usualOrder;
    private final NavigableMap<Long, List<Piece>> rows = new TreeMap<>();
    private final Map<Spot, ByteOrder> earlierDirections;
    private final Map<Spot, ByteOrder> directions = new HashMap<>();

    /** A field's bits in one row, whatever the field is called. */
    record Spot(long row, String place) {}

    Strips(Layout layout, Map<Spot, ByteOrder> earlierDirections) {
        this.layout = layout;
        this.earlierDirections = earlierDirections;
        fields = layout.fields().stream()
                .filter(field -> field.wordOffset() >= 0 && field.wordSize() > 0)
                .toList();
        lanes = new Lanes(fields);
        byteSize = Math.max(
                layout.byteSize(), fields.stream().mapToLong(Strips::end).max().orElse(0));
        rowBytes = byteSize == 0 ? 4 : (int) Math.min(4, byteSize);
        usualOrder = orderOf(fields, ByteOrder.LITTLE_ENDIAN);
    }

    int rowBytes() {
        return rowBytes;
    }

    /** The order in which each field's rows are drawn. */
    Map<Spot, ByteOrder> directions() {
        cut();
        return directions;
    }

    List<Strip> cut() {
        chooseRows();
        fields.forEach(this::place);
        rows.values().forEach(Strips::markOverlaps);
        NavigableMap<Long, Long> unionEnds = unionEnds();
        List<Strip> strips = new ArrayList<>();
        long next = 0;
        for (Long first = rows.ceilingKey(next); first != null; first = rows.ceilingKey(next)) {
            fold(strips, next, first, 0);
            long last = first;
            for (long row : rows.tailMap(first, true).keySet()) {
                if (row > last) {
                    break;
                }
                last = Math.max(last, unionEnds.getOrDefault(row, row));
            }
            strips.addAll(band(first, last));
            next = last + 1;
        }
        if (next * rowBytes < byteSize) {
            strips.add(new Strip.Fold(next * rowBytes, byteSize - next * rowBytes, "the rest is not drawn"));
        }
        return strips;
    }

    private void chooseRows() {
        if (byteSize == 0) {
            return;
        }
        TreeSet<Long> chosen = new TreeSet<>(List.of(0L, (byteSize - 1) / rowBytes));
        Predicate<Field> folded = insideLongArray();
        for (Field field : fields) {
            if (!folded.test(field)) {
                long first = firstRow(field);
                long last = lastRow(field);
                chosen.add(last);
                for (long row = first; row <= (last - first < MAX_UNFOLDED ? last : first); row++) {
                    chosen.add(row);
                }
            }
        }
        for (long row : chosen) {
            if (rows.size() >= MAX_ROWS) {
                return;
            }
            // Folding a single row would save nothing.
            if (rows.containsKey(row - 2)) {
                rows.putIfAbsent(row - 1, new ArrayList<>());
            }
            rows.put(row, new ArrayList<>());
        }
    }

    /** Whether a field lies in an element of a long array that is neither the first nor the last. */
    private Predicate<Field> insideLongArray() {
        Map<String, Integer> lastIndex = new HashMap<>();
        for (Field field : fields) {
            for (Matcher index = INDEX.matcher(field.path()); index.find(); ) {
                lastIndex.merge(field.path().substring(0, index.start()), Integer.valueOf(index.group(1)), Math::max);
            }
        }
        return field -> INDEX.matcher(field.path()).results().anyMatch(index -> {
            int last = lastIndex.getOrDefault(field.path().substring(0, index.start()), 0);
            int at = Integer.parseInt(index.group(1));
            return last >= MAX_UNFOLDED && at > 0 && at < last;
        });
    }

    private void place(Field field) {
        rows.subMap(firstRow(field), true, lastRow(field), true).forEach((row, pieces) -> {
            long start = Math.max(row * rowBytes, field.wordOffset());
            long stop = Math.min((row + 1) * rowBytes, end(field));
            long firstElement = (start - field.wordOffset()) / field.wordSize();
            long lastElement = (stop - 1 - field.wordOffset()) / field.wordSize();
            for (long element = firstElement; element <= lastElement; element++) {
                Piece piece = piece(field, (int) element, row);
                if (piece.mask() != 0 && pieces.size() < MAX_PIECES_IN_ROW) {
                    pieces.add(piece);
                }
            }
        });
    }

    private Piece piece(Field field, int element, long row) {
        Piece empty = new Piece(field, element, 0, 0, "");
        long wordStart = field.wordOffset() + (long) element * field.wordSize();
        long mask = 0;
        for (int bit = 0; bit < 8 * rowBytes; bit++) {
            long memoryBit = 8 * row * rowBytes + bit;
            if (memoryBit / 8 >= wordStart && memoryBit / 8 < wordStart + field.wordSize()) {
                int valueBit = empty.wordBit(memoryBit) - field.lowBit();
                mask |= valueBit >= 0 && valueBit < field.bits() ? 1L << bit : 0;
            }
        }
        Piece piece = new Piece(field, element, mask, 0, "");
        if ((long) field.lowBit() + field.bits() > 8L * field.wordSize()) {
            piece = piece.faulty(mask, "does not fit its word");
        }
        long outside = mask & ~insideLayout(row);
        return outside == 0 ? piece : piece.faulty(outside, "lies past the layout's end");
    }

    private long insideLayout(long row) {
        return (1L << (8 * Math.clamp(layout.byteSize() - row * rowBytes, 0, rowBytes))) - 1;
    }

    private static void markOverlaps(List<Piece> pieces) {
        for (int i = 0; i < pieces.size(); i++) {
            for (int j = 0; j < i; j++) {
                Piece a = pieces.get(i);
                Piece b = pieces.get(j);
                long shared = a.mask() & b.mask();
                if (shared != 0 && !a.field().isAlternativeTo(b.field())) {
                    pieces.set(i, a.faulty(shared, "overlaps " + b.name()));
                    pieces.set(j, b.faulty(shared, "overlaps " + a.name()));
                }
            }
        }
    }

    /** For each row that holds part of a union, the last row of that union. */
    private NavigableMap<Long, Long> unionEnds() {
        Map<String, Long> lastRows = new HashMap<>();
        rows.forEach((row, pieces) -> unionsOf(pieces).forEach(union -> lastRows.put(union, row)));
        NavigableMap<Long, Long> ends = new TreeMap<>();
        rows.forEach((row, pieces) ->
                unionsOf(pieces).forEach(union -> ends.merge(row, lastRows.getOrDefault(union, row), Math::max)));
        return ends;
    }

    private static Set<String> unionsOf(List<Piece> pieces) {
        return pieces.stream()
                .flatMap(piece -> piece.field().choices().stream())
                .map(Field.Choice::union)
                .collect(Collectors.toSet());
    }

    /** Rows that unions tie together, with a block for each alternative; or one row that is in no union. */
    private List<Strip> band(long firstRow, long lastRow) {
        NavigableMap<Long, List<Piece>> band = rows.subMap(firstRow, true, lastRow, true);
        Map<Integer, TreeSet<Long>> rowsOfLane = new TreeMap<>(Map.of(0, new TreeSet<>(band.keySet())));
        Map<Integer, List<Field>> fieldsOfLane = new HashMap<>();
        band.forEach((row, pieces) -> pieces.forEach(piece -> {
            int lane = lanes.of(piece.field());
            rowsOfLane.computeIfAbsent(lane, key -> new TreeSet<>()).add(row);
            fieldsOfLane.computeIfAbsent(lane, key -> new ArrayList<>()).add(piece.field());
        }));
        List<Strip> strips = new ArrayList<>();
        rowsOfLane.forEach((lane, laneRows) -> {
            List<Strip> block = new ArrayList<>();
            long next = laneRows.first();
            for (long row : laneRows) {
                fold(block, next, row, lane);
                addRow(block, row, lane);
                next = row + 1;
            }
            String when = conditions(fieldsOfLane.getOrDefault(lane, List.of()));
            if (when.isEmpty()) {
                strips.addAll(block);
            } else {
                strips.add(new Strip.Alternative(lane == 0 ? when : "or " + when, block));
            }
        });
        return strips;
    }

    /** When these fields count. Where that is not the same for all of them, it says which fields are meant. */
    private String conditions(List<Field> inLane) {
        Map<String, Set<String>> names = new LinkedHashMap<>();
        for (Field field : inLane) {
            String when = field.choices().stream()
                    .map(choice -> choice.tagPath().isEmpty()
                            ? "alternative " + (choice.alternative() + 1)
                            : "if " + FieldText.condition(choice, layout))
                    .collect(Collectors.joining(", "));
            names.computeIfAbsent(when, key -> new LinkedHashSet<>()).add(field.name());
        }
        return names.entrySet().stream()
                .filter(each -> !each.getKey().isEmpty())
                .map(each -> each.getKey() + (names.size() == 1 ? "" : ": " + String.join(", ", each.getValue())))
                .collect(Collectors.joining("; "));
    }

    private void addRow(List<Strip> strips, long row, int lane) {
        List<Piece> all = rows.getOrDefault(row, List.of());
        List<Piece> waiting =
                all.stream().filter(piece -> lanes.of(piece.field()) == lane).toList();
        long gaps = lane == 0 ? insideLayout(row) : bitsOfSameUnions(all, waiting);
        gaps &= ~waiting.stream().mapToLong(Piece::mask).reduce(0, (a, b) -> a | b);
        String prefix = "";
        ByteOrder order = direction(row, waiting, all);
        // Fields that overlap go on lines of their own, so that all their names can be read.
        do {
            List<Piece> line = new ArrayList<>();
            List<Piece> later = new ArrayList<>();
            long taken = 0;
            for (Piece piece : waiting) {
                if ((taken & piece.mask()) == 0) {
                    taken |= piece.mask();
                    line.add(piece);
                } else {
                    later.add(piece);
                }
            }
            strips.add(new Strip.Row(row * rowBytes, order, line, gaps, prefix));
            waiting = later;
            gaps = 0;
            prefix = "and";
        } while (!waiting.isEmpty());
    }

    /** A row of single bytes runs in the order of memory, whatever the words in other rows do. */
    private ByteOrder direction(long row, List<Piece> shown, List<Piece> all) {
        boolean onlyBytes =
                !all.isEmpty() && all.stream().allMatch(piece -> piece.field().wordSize() == 1);
        ByteOrder ofRow = onlyBytes ? ByteOrder.BIG_ENDIAN : orderOf(fieldsOf(all), usualOrder);
        List<Spot> spots = shown.stream()
                .map(piece -> new Spot(row, FieldText.place(piece.field())))
                .toList();
        ByteOrder order = spots.stream()
                .map(earlierDirections::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(orderOf(fieldsOf(shown), ofRow));
        spots.forEach(spot -> directions.putIfAbsent(spot, order));
        return order;
    }

    private static List<Field> fieldsOf(List<Piece> pieces) {
        return pieces.stream().map(Piece::field).toList();
    }

    private static long bitsOfSameUnions(List<Piece> all, List<Piece> some) {
        Set<String> unions = unionsOf(some);
        return all.stream()
                .filter(piece -> piece.field().choices().stream().anyMatch(choice -> unions.contains(choice.union())))
                .mapToLong(Piece::mask)
                .reduce(0, (a, b) -> a | b);
    }

    private void fold(List<Strip> strips, long fromRow, long toRow, int lane) {
        if (fromRow >= toRow) {
            return;
        }
        List<Field> inside = fields.stream()
                .filter(field -> firstRow(field) < toRow && lastRow(field) >= fromRow && lanes.of(field) == lane)
                .sorted(Comparator.comparingInt(Field::wordOffset))
                .toList();
        String text = "";
        if (!inside.isEmpty()) {
            String first = elementOf(inside.getFirst());
            String last = elementOf(inside.getLast());
            text = first.equals(last) ? first : first + " … " + last;
        }
        strips.add(new Strip.Fold(fromRow * rowBytes, (toRow - fromRow) * rowBytes, text));
    }

    private static String elementOf(Field field) {
        int bracket = field.path().lastIndexOf(']');
        return bracket < 0 ? field.path() : field.path().substring(0, bracket + 1);
    }

    /** That of most of the fields in words of several bytes. */
    private static ByteOrder orderOf(List<Field> fields, ByteOrder otherwise) {
        int lead = fields.stream()
                .filter(field -> field.wordSize() > 1)
                .mapToInt(field -> field.order().equals(ByteOrder.BIG_ENDIAN) ? 1 : -1)
                .sum();
        return lead == 0 ? otherwise : lead > 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    private long firstRow(Field field) {
        return field.wordOffset() / rowBytes;
    }

    private long lastRow(Field field) {
        return (end(field) - 1) / rowBytes;
    }

    private static long end(Field field) {
        return field.wordOffset() + (long) field.wordSize() * Math.max(field.count(), 1);
    }
}
