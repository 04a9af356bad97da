package org.ringsmith.generator.diagram;

import static org.ringsmith.generator.diagram.Labels.cutMiddle;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.diagram.Shape.Kind;
import org.ringsmith.generator.diagram.Shape.Role;
import org.ringsmith.generator.diagram.Strip.Piece;

/** Gives each line of a diagram its place, its boxes and labels that fit them. */
final class Painter {
    private static final int BIT_WIDTH = 20;
    private static final int NARROW_BIT_WIDTH = 12;
    private static final int ROW_HEIGHT = 36;
    private static final int FOLD_HEIGHT = 24;
    private static final int TITLE_HEIGHT = 26;
    private static final int CAPTION_HEIGHT = 16;
    private static final int NUMBER_HEIGHT = 14;
    private static final int PADDING = 4;
    private static final int MAX_ROTATED_CHARS = 16;
    private static final int MAX_NOTE_CHARS = 26;
    private static final int MAX_CAPTION_LINES = 6;

    /** Neighbouring columns, counted from the left. */
    private record Run(int column, int length) {}

    /**
     * What is written in a box.
     *
     * @param bits what stands above the name, unless each end of the box has its own number
     */
    private record Inscription(String name, boolean rotated, String bits) {}

    private final Layout layout;
    private final List<Strip> strips;
    private final Labels labels;
    private final boolean narrow;
    private final int bitWidth;
    private final int rowBytes;
    private final int columns;
    private final int offsetDigits;
    private final int left;
    private final List<Shape> shapes = new ArrayList<>();
    private int y;

    Painter(Layout layout, Strips cutter, Diagram.Width width) {
        this.layout = layout;
        strips = cutter.cut();
        labels = new Labels(rows(strips)
                .flatMap(row -> row.pieces().stream())
                .map(piece -> lastPart(piece.name()))
                .toList());
        narrow = width == Diagram.Width.NARROW;
        bitWidth = narrow ? NARROW_BIT_WIDTH : BIT_WIDTH;
        rowBytes = cutter.rowBytes();
        columns = 8 * rowBytes;
        offsetDigits = Math.max(
                2, Integer.toHexString(Math.max(layout.byteSize() - 1, 0)).length());
        left = narrow ? PADDING + 1 : Role.RULER.widthOf(offset(0)) + 3 * PADDING;
    }

    private static Stream<Strip.Row> rows(List<Strip> strips) {
        return strips.stream().flatMap(strip -> switch (strip) {
            case Strip.Row row -> Stream.of(row);
            case Strip.Fold fold -> Stream.empty();
            case Strip.Alternative alternative -> rows(alternative.strips());
        });
    }

    Diagram paint() {
        String size = " · " + FieldText.bytes(layout.byteSize());
        String title = cutMiddle(layout.name(), lineCapacity(Role.TITLE) - size.length()) + size;
        label(
                Role.TITLE,
                left,
                0,
                Role.TITLE.widthOf(title),
                TITLE_HEIGHT,
                title,
                layout.origin().doc(),
                null);
        y = TITLE_HEIGHT;
        if (!narrow) {
            leftNote("bit", NUMBER_HEIGHT);
            for (int column = 0; column < columns; column++) {
                note(x(column), y, bitWidth, NUMBER_HEIGHT, Integer.toString(columns - 1 - column));
            }
            y += NUMBER_HEIGHT;
        }
        paint(strips);
        int right = shapes.stream().mapToInt(s -> s.x() + s.width()).max().orElse(0);
        return new Diagram(layout.name(), right + (narrow ? 1 : PADDING), y + PADDING, List.copyOf(shapes));
    }

    private void paint(List<Strip> some) {
        for (Strip strip : some) {
            switch (strip) {
                case Strip.Row row -> paintRow(row);
                case Strip.Fold fold -> paintFold(fold);
                case Strip.Alternative alternative -> paintAlternative(alternative);
            }
        }
    }

    /** A bar at the left joins the caption and its rows. */
    private void paintAlternative(Strip.Alternative alternative) {
        y += 2 * PADDING;
        int top = y;
        List<String> lines = Labels.wrap(alternative.caption(), lineCapacity(Role.FIELD));
        for (int i = 0; i < Math.min(lines.size(), MAX_CAPTION_LINES); i++) {
            String line = i == MAX_CAPTION_LINES - 1 && lines.size() > MAX_CAPTION_LINES ? "…" : lines.get(i);
            String tooltip = lines.size() > 1 ? alternative.caption() : "";
            label(Role.FIELD, left + 2, y, Role.FIELD.widthOf(line), CAPTION_HEIGHT, line, tooltip, null);
            y += CAPTION_HEIGHT;
        }
        paint(alternative.strips());
        shapes.add(new Shape(Kind.BOX, Role.RULER, left - PADDING - 1, top, 1, y - top, "", false, "", null));
        y += PADDING;
    }

    private void paintFold(Strip.Fold fold) {
        boolean reserved = fold.text().isEmpty();
        Role role = reserved ? Role.GAP : Role.FIELD;
        int width = columns * bitWidth;
        String size = ", " + FieldText.bytes(fold.byteSize());
        String text = "⋮ " + (reserved ? "reserved" : fold.text()) + size;
        String span = offset(fold.byteOffset()) + " to " + offset(fold.byteOffset() + fold.byteSize() - 1);
        y += PADDING;
        note(left, y, Math.max(width, Role.RULER.widthOf(span)), NUMBER_HEIGHT, span);
        y += NUMBER_HEIGHT;
        box(role, new Run(0, columns), FOLD_HEIGHT, text, null);
        label(role, left, y, width, FOLD_HEIGHT, cutMiddle(text, capacity(role, width)), text, null);
        leftNote(offset(fold.byteOffset()), FOLD_HEIGHT);
        y += FOLD_HEIGHT;
    }

    private void paintRow(Strip.Row row) {
        if (row.prefix().isEmpty()) {
            paintByteNumbers(row);
        }
        List<String> words = narrow ? List.of() : words(row);
        int height = Math.max(ROW_HEIGHT, words.size() * Role.FIELD.fontSize());
        for (Piece piece : row.pieces()) {
            for (Run run : runs(row, piece.mask())) {
                Inscription text = inscription(row, piece, run);
                if (text.rotated()) {
                    height = Math.max(height, top(text) + Role.FIELD.widthOf(text.name()) + 2 * PADDING);
                }
            }
        }
        for (Run gap : runs(row, row.gaps())) {
            box(Role.GAP, gap, height, "reserved", null);
            int width = gap.length() * bitWidth;
            if (capacity(Role.GAP, width) >= "reserved".length()) {
                label(Role.GAP, x(gap.column()), y, width, height, "reserved", "", null);
            }
        }
        for (Piece piece : row.pieces()) {
            paintPiece(row, piece, height);
        }
        leftNote(row.prefix().isEmpty() ? offset(row.byteOffset()) : row.prefix(), height);
        int lineHeight = Role.FIELD.fontSize();
        int top = y + (height - words.size() * lineHeight) / 2;
        for (String word : words) {
            String text = cutMiddle(word, MAX_NOTE_CHARS);
            label(Role.RULER, x(columns) + 2 * PADDING, top, Role.RULER.widthOf(text), lineHeight, text, word, null);
            top += lineHeight;
        }
        y += height;
    }

    /** With no margin to name the words in, the first byte of each also has the word's type. */
    private void paintByteNumbers(Strip.Row row) {
        y += PADDING;
        for (int column = 0; column < columns; column += 8) {
            long at = row.byteOffset() + rowBit(row, column) / 8;
            String word = row.pieces().stream()
                    .map(Piece::field)
                    .filter(field -> narrow && field.wordSize() > 1 && field.wordOffset() == at)
                    .map(field -> " " + FieldText.word(field))
                    .findFirst()
                    .orElse("");
            String text = offset(at) + word;
            boolean fits = text.length() <= capacity(Role.RULER, 8 * bitWidth);
            note(x(column), y, 8 * bitWidth, NUMBER_HEIGHT - 2, fits ? text : offset(at));
        }
        y += NUMBER_HEIGHT - 2;
        for (int column = 0; column < columns; column += 8) {
            box(Role.RULER, new Run(column, 8), PADDING - 1, "", null);
        }
        y += PADDING - 1;
    }

    private void paintPiece(Strip.Row row, Piece piece, int height) {
        String tooltip = tooltip(piece);
        List<Run> runs = runs(row, piece.mask());
        for (Run run : runs) {
            box(Role.FIELD, run, height, tooltip, piece.field());
        }
        for (Run run : runs(row, piece.wrong())) {
            box(Role.OVERLAP, run, height, tooltip, piece.field());
        }
        for (Run run : runs) {
            Inscription text = inscription(row, piece, run);
            int width = run.length() * bitWidth;
            if (!narrow) {
                paintBitNumbers(row, piece, run);
            } else if (!text.bits().isEmpty()) {
                label(Role.RULER, x(run.column()), y, width, NUMBER_HEIGHT, text.bits(), "", piece.field());
            }
            shapes.add(new Shape(
                    Kind.LABEL,
                    Role.FIELD,
                    x(run.column()),
                    y + top(text),
                    width,
                    height - top(text),
                    text.name(),
                    text.rotated(),
                    tooltip,
                    piece.field()));
        }
    }

    private int top(Inscription text) {
        if (narrow && text.bits().isEmpty()) {
            return 0;
        }
        return text.rotated() ? NUMBER_HEIGHT : NUMBER_HEIGHT - PADDING;
    }

    /** The numbers of a box's outer bits in the field's own word, which the ruler shows only for 32-bit words. */
    private void paintBitNumbers(Strip.Row row, Piece piece, Run whole) {
        for (Run run : descending(row, piece, whole)) {
            IntStream.of(run.column(), run.column() + run.length() - 1)
                    .distinct()
                    .forEach(column -> {
                        String bit = Integer.toString(wordBit(row, piece, column));
                        if (Role.RULER.widthOf(bit) <= bitWidth) {
                            label(Role.RULER, x(column), y, bitWidth, NUMBER_HEIGHT, bit, "", piece.field());
                        }
                    });
        }
    }

    /** The parts of a run whose bits count down. There are several where a word runs against its row's direction. */
    private List<Run> descending(Strip.Row row, Piece piece, Run run) {
        List<Run> parts = new ArrayList<>();
        int start = run.column();
        int end = start + run.length();
        for (int column = start + 1; column <= end; column++) {
            if (column == end || wordBit(row, piece, column) != wordBit(row, piece, column - 1) - 1) {
                parts.add(new Run(start, column - start));
                start = column;
            }
        }
        return parts;
    }

    private int wordBit(Strip.Row row, Piece piece, int column) {
        return piece.wordBit(8 * row.byteOffset() + rowBit(row, column));
    }

    private Inscription inscription(Strip.Row row, Piece piece, Run run) {
        int width = run.length() * bitWidth;
        String bits = narrow ? bitRanges(row, piece, run) : "";
        String name = lastPart(piece.name());
        if (Role.RULER.widthOf(bits) > width) {
            return new Inscription(labels.shorten(name, MAX_ROTATED_CHARS) + " [" + bits + "]", true, "");
        }
        Field field = piece.field();
        int capacity = capacity(Role.FIELD, width);
        // The word of a bit field is named in the margin.
        String full = isWholeWord(field) ? piece.name() : field.name();
        String fixed = field.fixed() == null ? "" : " = " + FieldText.number(field.fixed());
        return Stream.of(full + fixed, full, labels.shorten(name, Math.max(capacity, MAX_ROTATED_CHARS)))
                .filter(candidate -> candidate.length() <= capacity)
                .findFirst()
                .map(fitting -> new Inscription(fitting, false, bits))
                .orElseGet(() -> new Inscription(labels.shorten(name, MAX_ROTATED_CHARS), true, bits));
    }

    private String bitRanges(Strip.Row row, Piece piece, Run run) {
        return descending(row, piece, run).stream()
                .map(part -> {
                    int high = wordBit(row, piece, part.column());
                    return part.length() == 1 ? "" + high : high + ":" + (high - part.length() + 1);
                })
                .collect(Collectors.joining(", "));
    }

    /** The row's words from left to right, with their byte order. */
    private List<String> words(Strip.Row row) {
        return row.pieces().stream()
                .sorted(Comparator.comparingInt(
                        piece -> runs(row, piece.mask()).getFirst().column()))
                .map(Piece::field)
                .map(field -> {
                    int dot = field.path().lastIndexOf('.');
                    String word = isWholeWord(field) || dot < 0
                            ? ""
                            : " " + field.path().substring(0, dot);
                    return FieldText.word(field) + word;
                })
                .distinct()
                .toList();
    }

    private static boolean isWholeWord(Field field) {
        return field.bits() == 8L * field.wordSize();
    }

    private static String tooltip(Piece piece) {
        Field field = piece.field();
        List<String> lines = new ArrayList<>();
        lines.add(piece.fault().isEmpty() ? piece.name() : piece.name() + " " + piece.fault());
        lines.add(FieldText.place(field));
        lines.add(FieldText.meaning(field));
        lines.add(field.origin().doc());
        lines.removeIf(String::isEmpty);
        return String.join("\n", lines);
    }

    private List<Run> runs(Strip.Row row, long mask) {
        List<Run> runs = new ArrayList<>();
        int start = 0;
        for (int column = 0; column <= columns; column++) {
            if (column == columns || ((mask >>> rowBit(row, column)) & 1) == 0) {
                if (column > start) {
                    runs.add(new Run(start, column - start));
                }
                start = column + 1;
            }
        }
        return runs;
    }

    /** The bit of memory, counted from the row's first byte, that a column shows. */
    private int rowBit(Strip.Row row, int column) {
        int rowByte = row.order().equals(ByteOrder.BIG_ENDIAN) ? column / 8 : rowBytes - 1 - column / 8;
        return 8 * rowByte + 7 - column % 8;
    }

    private int x(int column) {
        return left + column * bitWidth;
    }

    private String offset(long byteOffset) {
        String digits = Long.toHexString(byteOffset);
        return "0x" + "0".repeat(Math.max(0, offsetDigits - digits.length())) + digits;
    }

    private void leftNote(String text, int height) {
        if (!narrow) {
            int width = Math.min(Role.RULER.widthOf(text), left - 2 * PADDING);
            note(left - 2 * PADDING - width, y, width, height, text);
        }
    }

    private void note(int x, int top, int width, int height, String text) {
        label(Role.RULER, x, top, width, height, text, "", null);
    }

    private void box(Role role, Run run, int height, String tooltip, @Nullable Field field) {
        shapes.add(new Shape(
                Kind.BOX, role, x(run.column()), y, run.length() * bitWidth, height, "", false, tooltip, field));
    }

    private void label(
            Role role, int x, int top, int width, int height, String text, String tooltip, @Nullable Field field) {
        shapes.add(new Shape(Kind.LABEL, role, x, top, width, height, text, false, tooltip, field));
    }

    /** A title or a caption may be as wide as a row of four bytes, even where the layout has fewer. */
    private int lineCapacity(Role role) {
        return capacity(role, Integer.SIZE * bitWidth);
    }

    private static int capacity(Role role, int width) {
        return 100 * (width - PADDING) / role.widthOf(" ".repeat(100));
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
