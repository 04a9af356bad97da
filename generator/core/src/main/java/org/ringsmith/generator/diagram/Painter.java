package org.ringsmith.generator.diagram;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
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
    private static final int ROW_HEIGHT = 36;
    private static final int FOLD_HEIGHT = 24;
    private static final int TITLE_HEIGHT = 26;
    private static final int NUMBER_HEIGHT = 14;
    private static final int PADDING = 4;
    private static final int MAX_ROTATED_CHARS = 16;
    private static final int MAX_NOTE_CHARS = 26;
    private static final int MAX_TITLE_CHARS = 80;

    /** Neighbouring columns, counted from the left. */
    private record Run(int column, int length) {}

    private final Layout layout;
    private final List<Strip> strips;
    private final int rowBytes;
    private final int columns;
    private final int offsetDigits;
    private final int left;
    private final List<Shape> shapes = new ArrayList<>();
    private int y;

    Painter(Layout layout) {
        this.layout = layout;
        Strips cutter = new Strips(layout);
        strips = cutter.cut();
        rowBytes = cutter.rowBytes();
        columns = 8 * rowBytes;
        offsetDigits = Math.max(
                2, Integer.toHexString(Math.max(layout.byteSize() - 1, 0)).length());
        left = Role.RULER.widthOf("and " + offset(0)) + 3 * PADDING;
    }

    Diagram paint() {
        String title = shorten(layout.name(), MAX_TITLE_CHARS) + " · " + FieldText.bytes(layout.byteSize());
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
        for (int column = 0; column < columns; column++) {
            note(x(column), y, BIT_WIDTH, NUMBER_HEIGHT, Integer.toString(columns - 1 - column));
        }
        y += NUMBER_HEIGHT;
        for (int column = 0; column < columns; column += 8) {
            box(Role.RULER, new Run(column, 8), PADDING, "", null);
        }
        y += PADDING;
        for (Strip strip : strips) {
            y += switch (strip) {
                case Strip.Row row -> paintRow(row);
                case Strip.Fold fold -> paintFold(fold);
            };
        }
        int right = shapes.stream().mapToInt(s -> s.x() + s.width()).max().orElse(0);
        return new Diagram(layout.name(), right + PADDING, y + PADDING, List.copyOf(shapes));
    }

    private int paintFold(Strip.Fold fold) {
        boolean reserved = fold.text().isEmpty();
        Role role = reserved ? Role.GAP : Role.FIELD;
        String text = "⋮ " + (reserved ? "reserved" : fold.text()) + ", " + FieldText.bytes(fold.byteSize());
        int width = columns * BIT_WIDTH;
        box(role, new Run(0, columns), FOLD_HEIGHT, text, null);
        label(role, left, y, width, FOLD_HEIGHT, shorten(text, capacity(role, width)), text, null);
        leftNote(offset(fold.byteOffset()), FOLD_HEIGHT);
        return FOLD_HEIGHT;
    }

    private int paintRow(Strip.Row row) {
        int height = ROW_HEIGHT;

        for (Piece piece : row.pieces()) {

            for (Run run : runs(row, piece.mask())) {
                if (isRotated(piece, run)) {
                    String name = shorten(lastPart(piece.name()), MAX_ROTATED_CHARS);
                    height = Math.max(height, NUMBER_HEIGHT + Role.FIELD.widthOf(name) + 2 * PADDING);
                }
            }
        }
        for (Run gap : runs(row, row.gaps())) {
            box(Role.GAP, gap, height, "reserved", null);
            int width = gap.length() * BIT_WIDTH;
            if (capacity(Role.GAP, width) >= "reserved".length()) {
                label(Role.GAP, x(gap.column()), y, width, height, "reserved", "", null);
            }
        }
        for (Piece piece : row.pieces()) {
            paintPiece(row, piece, height);
        }
        leftNote((row.prefix() + " " + offset(row.byteOffset())).strip(), height);
        String words = words(row);
        if (!words.isEmpty()) {
            String text = shorten(words, MAX_NOTE_CHARS);
            label(Role.RULER, x(columns) + 2 * PADDING, y, Role.RULER.widthOf(text), height, text, words, null);
        }
        return height;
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
            paintBitNumbers(row, piece, run);
            int width = run.length() * BIT_WIDTH;
            boolean rotated = isRotated(piece, run);
            String text = rotated ? shorten(lastPart(piece.name()), MAX_ROTATED_CHARS) : fittingName(piece, width);
            int top = rotated ? NUMBER_HEIGHT : NUMBER_HEIGHT - PADDING;
            shapes.add(new Shape(
                    Kind.LABEL,
                    Role.FIELD,
                    x(run.column()),
                    y + top,
                    width,
                    height - top,
                    text,
                    rotated,
                    tooltip,
                    piece.field()));
        }
    }

    /** The numbers of a box's outer bits in the field's own word, which the ruler shows only for 32-bit words. */
    private void paintBitNumbers(Strip.Row row, Piece piece, Run run) {
        int last = run.column() + run.length() - 1;
        int high = piece.wordBit(8 * row.byteOffset() + rowBit(row, run.column()));
        int low = piece.wordBit(8 * row.byteOffset() + rowBit(row, last));
        // In a row of mixed byte orders they may not run from left to right.
        if (high - low != run.length() - 1 || high > 999) {
            return;
        }
        label(Role.RULER, x(run.column()), y, BIT_WIDTH, NUMBER_HEIGHT, Integer.toString(high), "", piece.field());
        if (high != low) {
            label(Role.RULER, x(last), y, BIT_WIDTH, NUMBER_HEIGHT, Integer.toString(low), "", piece.field());
        }
    }

    private static boolean isRotated(Piece piece, Run run) {
        int capacity = capacity(Role.FIELD, run.length() * BIT_WIDTH);
        return lastPart(piece.name()).length() > capacity && capacity < MAX_ROTATED_CHARS;
    }

    private static String fittingName(Piece piece, int width) {
        Field field = piece.field();
        // The word of a bit field is named in the margin.
        String name = isWholeWord(field) ? piece.name() : field.name();
        String fixed = field.fixed() == null ? "" : " = " + FieldText.number(field.fixed());
        int capacity = capacity(Role.FIELD, width);
        for (String candidate : List.of(name + fixed, name)) {
            if (candidate.length() <= capacity) {
                return candidate;
            }
        }
        return shorten(lastPart(piece.name()), capacity);
    }

    /** The row's words from left to right, with their byte order. */
    private String words(Strip.Row row) {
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
                .collect(Collectors.joining(", "));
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
        return left + column * BIT_WIDTH;
    }

    private String offset(long byteOffset) {
        String digits = Long.toHexString(byteOffset);
        return "0x" + "0".repeat(Math.max(0, offsetDigits - digits.length())) + digits;
    }

    private void leftNote(String text, int height) {
        int width = Math.min(Role.RULER.widthOf(text), left - 2 * PADDING);
        note(left - 2 * PADDING - width, y, width, height, text);
    }

    private void note(int x, int top, int width, int height, String text) {
        label(Role.RULER, x, top, width, height, text, "", null);
    }

    private void box(Role role, Run run, int height, String tooltip, @Nullable Field field) {
        shapes.add(new Shape(
                Kind.BOX, role, x(run.column()), y, run.length() * BIT_WIDTH, height, "", false, tooltip, field));
    }

    private void label(
            Role role, int x, int top, int width, int height, String text, String tooltip, @Nullable Field field) {
        shapes.add(new Shape(Kind.LABEL, role, x, top, width, height, text, false, tooltip, field));
    }

    private static int capacity(Role role, int width) {
        return 100 * (width - PADDING) / role.widthOf(" ".repeat(100));
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** Cuts out the middle: long names tend to differ at their ends. */
    private static String shorten(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        int tail = (maxChars - 1) / 2;
        return text.substring(0, maxChars - 1 - tail) + "…" + text.substring(text.length() - tail);
    }
}
