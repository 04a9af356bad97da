package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.ringsmith.dsl.InputException;

/** Puts the rows of one dump where their offsets say, and leaves out those that disagree with them. */
final class Placement {
    /** od counts in octal, and some drivers in decimal. */
    private static final List<Integer> RADIXES = List.of(16, 8, 10);

    private final List<Sighting> rows;
    private final List<Dump.Piece> pieces = new ArrayList<>();
    private final List<String> damage = new ArrayList<>();
    private long size;

    private Placement(List<Sighting> rows) {
        this.rows = rows;
    }

    static Dump dump(List<Sighting> rows) throws InputException {
        Placement placement = new Placement(rows);
        Row first = rows.getFirst().row;
        if (first.hasOffset()) {
            placement.byOffsets();
        } else {
            for (Sighting each : rows) {
                placement.put(each.row, placement.size, each.row.byteSize());
            }
        }
        String doubt = rows.stream()
                .filter(each -> each.row.contradicted())
                .map(each -> "the characters of line " + each.row.line() + " disagree with its hex")
                .findFirst()
                .orElse("");
        return new Dump(
                first,
                rows.getFirst().before,
                placement.pieces,
                (int) placement.size,
                placement.damage,
                doubt,
                rows.getFirst().counted,
                rows.getFirst().writer);
    }

    /** Whether the second row's offset is just past the first row. */
    static boolean follows(Row row, Row next) {
        return RADIXES.stream().anyMatch(radix -> distance(row.offset(), next.offset(), radix) == row.byteSize());
    }

    static boolean countsOn(String number, String next) {
        return RADIXES.stream().anyMatch(radix -> distance(number, next, radix) == 1);
    }

    /** Negative if these are no numbers of that radix. */
    static long distance(String from, String to, int radix) {
        boolean valid = (from + to).chars().allMatch(digit -> Character.digit(digit, radix) >= 0);
        return valid ? Long.parseUnsignedLong(to, radix) - Long.parseUnsignedLong(from, radix) : -1;
    }

    private void byOffsets() throws InputException {
        int radix = Collections.max(RADIXES, Comparator.comparingLong(this::agreement));
        long step = usualStep(radix);
        for (int i = 0; i < rows.size(); i++) {
            Sighting each = rows.get(i);
            Row row = each.row;
            long start = distance(rows.getFirst().row.offset(), row.offset(), radix);
            long room = room(i, radix);
            boolean last = i + 1 == rows.size();
            if (room <= 0) {
                room = Math.min(step, row.byteSize());
            }
            boolean padded = last && room < row.byteSize() && room > row.byteSize() - row.wordSize() && room < step;
            if (row.byteSize() == room || padded || (each.repeated && room % row.byteSize() == 0)) {
                put(row, start, room);
            } else if (row.byteSize() == step && room % step == 0) {
                put(row, start, step);
                reach(start + room);
            } else {
                misfit(row, start, Math.min(room, step));
            }
        }
    }

    /** Whichever bytes are too many, a row of one value comes to the same. Of any other, no byte's place is known. */
    private void misfit(Row row, long start, long room) throws InputException {
        String hex = String.join("", row.groups()).toLowerCase(Locale.ROOT);
        boolean mended = row.byteSize() > room && hex.equals(hex.substring(0, 2).repeat(row.byteSize()));
        damage.add("line %d holds %d bytes where the offsets leave room for %d, %s"
                .formatted(
                        row.line(),
                        row.byteSize(),
                        room,
                        mended
                                ? "but all are " + hex.substring(0, 2) + ", so the extra ones were dropped"
                                : "so it was left out"));
        if (mended) {
            put(row, start, room);
        } else {
            reach(start + room);
        }
    }

    /** How many rows are as long as their offsets say; negative if those are not of this radix. */
    private long agreement(int radix) {
        if (rows.stream().anyMatch(each -> distance(rows.getFirst().row.offset(), each.row.offset(), radix) < 0)) {
            return -1;
        }
        return IntStream.range(0, rows.size())
                .filter(i -> room(i, radix) == rows.get(i).row.byteSize())
                .count();
    }

    /** Negative for a last row whose end is not given. */
    private long room(int index, int radix) {
        String next = index + 1 < rows.size() ? rows.get(index + 1).row.offset() : rows.get(index).endOffset;
        return next.isEmpty() ? -1 : distance(rows.get(index).row.offset(), next, radix);
    }

    /** From one row to the next, where none is lost. */
    private long usualStep(int radix) {
        long widest = rows.stream().mapToLong(each -> each.row.byteSize()).max().orElseThrow();
        return IntStream.range(0, rows.size() - 1)
                .mapToLong(i -> room(i, radix))
                .filter(room -> room > 0 && room < 2 * widest)
                .max()
                .orElse(widest);
    }

    private void put(Row row, long start, long length) throws InputException {
        Log.checkSize(start);
        Log.checkSize(length);
        reach(start + length);
        pieces.add(new Dump.Piece(row, (int) start, (int) length));
    }

    private void reach(long end) throws InputException {
        Log.checkSize(end);
        size = Math.max(size, end);
    }
}
