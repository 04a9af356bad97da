package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds every dump in a log. */
final class DumpScanner {
    private static final Pattern NOISE = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]|[\\uFEFF\\x00]");
    private static final Pattern NUMBER = Pattern.compile("(0x)?\\p{XDigit}*\\d\\p{XDigit}*|\\s+");
    private static final int LONGEST_GAP = 4096;

    private final int entrySize;
    private final List<Dump> dumps = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private final Set<Integer> repeatedRows = new HashSet<>();
    private String caption = "";
    private String lastText = "";
    private boolean interrupted;
    private long totalBytes;

    private DumpScanner(int entrySize) {
        this.entrySize = entrySize;
    }

    static List<Dump> scan(String log, int entrySize) throws DecodeException {
        DumpScanner scanner = new DumpScanner(entrySize);
        int number = 0;
        for (var lines = log.lines().iterator(); lines.hasNext(); ) {
            String line = NOISE.matcher(lines.next()).replaceAll("").replace('\u00a0', ' ');
            scanner.read(line.strip(), ++number);
        }
        scanner.finish("");
        return scanner.rejoined();
    }

    private void read(String text, int line) throws DecodeException {
        if (!rows.isEmpty() && rows.getLast().hasOffset()) {
            if (text.equals("*")) {
                repeatedRows.add(rows.size() - 1);
                return;
            }
            if (!interrupted
                    && RowParser.isHex(text)
                    && text.length() == rows.getLast().offset().length()) {
                finish(text);
                return;
            }
        }
        Row row = RowParser.parse(text, line);
        if (row != null && continues(row)) {
            rows.add(row);
        } else if (row != null && standsAlone(row)) {
            finish("");
            caption = lastText;
            rows.add(row);
        } else {
            lastText = text.isEmpty() ? lastText : text;
            interrupted = true;
            return;
        }
        lastText = "";
        interrupted = false;
    }

    /** Whether it is more than a number at the end of a message. */
    private boolean standsAlone(Row row) {
        if (!row.prefixed() || row.byteSize() >= entrySize) {
            return true;
        }
        return row.hasOffset()
                ? row.byteSize() >= 4
                : row.byteSize() >= 16 || row.groups().size() >= 4;
    }

    private boolean continues(Row row) {
        if (rows.isEmpty()) {
            return false;
        }
        Row first = rows.getFirst();
        Row last = rows.getLast();
        if (row.hasOffset() != last.hasOffset()) {
            return false;
        }
        boolean sameWords = row.wordSize() == first.wordSize() || row.byteSize() < first.wordSize();
        if (row.hasOffset()) {
            long step = Long.parseUnsignedLong(row.offset(), 16) - Long.parseUnsignedLong(last.offset(), 16);
            boolean repeated = repeatedRows.contains(rows.size() - 1);
            return sameWords && step > 0 && (repeated || step <= (interrupted ? last.byteSize() : LONGEST_GAP));
        }
        if (interrupted || row.prefixed() != last.prefixed()) {
            return false;
        }
        if (row.prefixed()) {
            return sameWords && (standsAlone(row) || rows.size() * (long) first.byteSize() % entrySize != 0);
        }
        return sameWords || first.wordSize() == 1;
    }

    /** Ends the dump; {@code endOffset} is the offset that hexdump and od print after their last row, or empty. */
    private void finish(String endOffset) throws DecodeException {
        if (rows.isEmpty()) {
            return;
        }
        takeOffsetsFromFirstColumn();
        List<Dump.Piece> pieces = null;
        if (rows.getFirst().hasOffset()) {
            // od counts in octal, and some drivers in decimal.
            for (int radix : new int[] {16, 8, 10}) {
                pieces = pieces != null ? pieces : placed(radix, endOffset, false);
            }
            pieces = pieces != null ? pieces : placed(16, endOffset, true);
        }
        Dump dump = new Dump(caption, pieces != null ? pieces : inSequence(rows));
        totalBytes += dump.byteSize();
        DumpDecoder.checkSize(totalBytes);
        dumps.add(dump);
        rows.clear();
        repeatedRows.clear();
    }

    /** An offset with no colon, as wide as the words, shows only by counting the bytes of the rows above it. */
    private void takeOffsetsFromFirstColumn() {
        Row first = rows.getFirst();
        int rowSize = first.byteSize() - first.wordSize();
        if (first.hasOffset() || first.wordSize() == 1 || rows.size() < 2 || rowSize < 16 || rowSize % 16 != 0) {
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            List<String> groups = rows.get(i).groups();
            if (groups.size() < 2
                    || groups.getFirst().length() > 16
                    || Long.parseUnsignedLong(groups.getFirst(), 16) != (long) i * rowSize) {
                return;
            }
        }
        rows.replaceAll(row -> new Row(
                row.line(),
                row.prefixed(),
                row.groups().getFirst(),
                row.groups().subList(1, row.groups().size()),
                row.wordSize(),
                row.proven(),
                row.customary()));
    }

    /** Null if the offsets make no sense in this radix. */
    private @Nullable List<Dump.Piece> placed(int radix, String endOffset, boolean allowGaps) throws DecodeException {
        List<Dump.Piece> pieces = new ArrayList<>();
        try {
            long base = Long.parseUnsignedLong(rows.getFirst().offset(), radix);
            for (int i = 0; i < rows.size(); i++) {
                Row row = rows.get(i);
                long start = Long.parseUnsignedLong(row.offset(), radix) - base;
                String next = i + 1 < rows.size() ? rows.get(i + 1).offset() : endOffset;
                long room = next.isEmpty() ? row.byteSize() : Long.parseUnsignedLong(next, radix) - base - start;
                boolean repeated = repeatedRows.contains(i);
                boolean padded = i + 1 == rows.size() && room > 0 && room > row.byteSize() - row.wordSize();
                if (room < row.byteSize() ? !padded : room > row.byteSize() && !repeated && !allowGaps) {
                    return null;
                }
                long size = repeated ? room : Math.min(room, row.byteSize());
                DumpDecoder.checkSize(size);
                DumpDecoder.checkSize(start + size);
                pieces.add(new Dump.Piece(row, (int) start, (int) size));
            }
        } catch (NumberFormatException notInThisRadix) {
            return null;
        }
        return pieces;
    }

    private static List<Dump.Piece> inSequence(List<Row> rows) {
        List<Dump.Piece> pieces = new ArrayList<>();
        int offset = 0;
        for (Row row : rows) {
            pieces.add(new Dump.Piece(row, offset, row.byteSize()));
            offset += row.byteSize();
        }
        return pieces;
    }

    /** Joins the parts of an entry that other messages have come between, if they make exactly one entry. */
    private List<Dump> rejoined() {
        List<Dump> joined = new ArrayList<>();
        for (int i = 0; i < dumps.size(); ) {
            Dump first = dumps.get(i);
            int size = first.byteSize();
            int end = i + 1;
            while (size < entrySize && end < dumps.size() && isRestOf(first, dumps.get(end))) {
                size += dumps.get(end++).byteSize();
            }
            if (size != entrySize || end == i + 1) {
                joined.add(first);
                i++;
                continue;
            }
            List<Row> parts = dumps.subList(i, end).stream()
                    .flatMap(dump -> dump.pieces().stream())
                    .map(Dump.Piece::row)
                    .toList();
            joined.add(new Dump(first.caption(), inSequence(parts)));
            i = end;
        }
        return joined;
    }

    private static boolean isRestOf(Dump first, Dump next) {
        boolean announcedAlike = !next.caption().isEmpty() && wording(next).equals(wording(first));
        // The same number before each row is a label, such as a queue's, and no offset.
        boolean labelled = first.pieces().size() == 1
                && next.pieces().size() == 1
                && next.first().offset().equals(first.first().offset())
                && !next.first().offset().matches("0+");
        return next.wordSize() == first.wordSize()
                && !announcedAlike
                && (labelled || (!first.first().hasOffset() && !next.first().hasOffset()));
    }

    private static String wording(Dump dump) {
        return NUMBER.matcher(dump.caption()).replaceAll("");
    }
}
