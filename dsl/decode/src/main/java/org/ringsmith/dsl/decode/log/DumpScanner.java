package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ringsmith.dsl.InputException;

/** Cuts the rows of one stream into dumps. */
final class DumpScanner {
    private static final int LONGEST_GAP = 4096;
    private static final String MIXED =
            "its rows may be mixed with those of another dump, and nothing before them tells them apart";

    private static final Pattern CAPTION = Pattern.compile("(?i)[cws]qe|completion|dump|err");
    private static final Pattern PLAIN_CAPTION = Pattern.compile("(?i)[cws]qe(?: dump)?:$");
    private static final Pattern OMISSION = Pattern.compile(
            "(?i)(line|message|callback|row)s? (dropped|lost|suppressed|skipped|omitted)|truncated|^\\W?(\\.{3}|snip)\\W?$");

    private final int entrySize;

    private DumpScanner(int entrySize) {
        this.entrySize = entrySize;
    }

    static List<Dump> scan(List<Sighting> stream, int entrySize) throws InputException {
        DumpScanner scanner = new DumpScanner(entrySize);
        List<Dump> dumps = new ArrayList<>();
        for (List<Sighting> rows : scanner.rejoined(scanner.runs(stream))) {
            dumps.add(Placement.dump(rows));
        }
        return IntStream.range(0, dumps.size())
                .mapToObj(i -> scanner.mayBeMixed(dumps, i) ? dumps.get(i).doubted(MIXED) : dumps.get(i))
                .toList();
    }

    private List<List<Sighting>> runs(List<Sighting> stream) {
        List<List<Sighting>> runs = new ArrayList<>();
        long size = 0;
        for (Sighting each : stream) {
            if (runs.isEmpty() || !continues(runs.getLast(), size, each)) {
                // A stray number, such as the wrapped end of a caption, does not hide that caption.
                if (!runs.isEmpty() && each.before.isEmpty() && size < Math.min(4, entrySize)) {
                    each.before = runs.removeLast().getFirst().before;
                }
                runs.add(new ArrayList<>());
                size = 0;
            }
            runs.getLast().add(each);
            size += each.row.byteSize();
        }
        runs.forEach(DumpScanner::takeOffsetsFromFirstColumn);
        return runs;
    }

    private boolean continues(List<Sighting> run, long size, Sighting next) {
        Row first = run.getFirst().row;
        Sighting last = run.getLast();
        Row row = next.row;
        if (row.hasOffset() != first.hasOffset() || !last.endOffset.isEmpty()) {
            return false;
        }
        boolean interrupted = !next.before.isEmpty();
        boolean sameWords = row.wordSize() == first.wordSize() || row.byteSize() < first.wordSize();
        if (row.hasOffset()) {
            long step = Placement.distance(last.row.offset(), row.offset(), 16);
            return sameWords
                    && !announcesAnother(run.getFirst(), next)
                    && step > 0
                    && (last.repeated
                            || Placement.follows(last.row, row)
                            || step <= (interrupted ? last.row.byteSize() : LONGEST_GAP));
        }
        if (interrupted || row.prefixed() != first.prefixed()) {
            return false;
        }
        if (row.prefixed()) {
            return sameWords && (row.standsAlone(entrySize) || size % entrySize != 0);
        }
        return sameWords || first.wordSize() == 1;
    }

    /** Rows after a second caption are another dump's, even if their offsets go on. */
    private static boolean announcesAnother(Sighting first, Sighting next) {
        return next.before.stream()
                .filter(text -> CAPTION.matcher(text).find())
                .anyMatch(text -> PLAIN_CAPTION.matcher(text).find() || isAmong(text, first.before));
    }

    private static boolean isAmong(String text, List<String> captions) {
        return captions.stream().anyMatch(caption -> Label.announceAlike(text, caption));
    }

    /** An offset with no colon, as wide as the words, shows only by counting the bytes of the rows above it. */
    private static void takeOffsetsFromFirstColumn(List<Sighting> run) {
        Row first = run.getFirst().row;
        int rowSize = first.byteSize() - first.wordSize();
        if (first.hasOffset() || first.wordSize() == 1 || run.size() < 2 || rowSize < 16 || rowSize % 16 != 0) {
            return;
        }
        for (int i = 0; i < run.size(); i++) {
            List<String> groups = run.get(i).row.groups();
            if (groups.size() < 2
                    || groups.getFirst().length() > 16
                    || Long.parseUnsignedLong(groups.getFirst(), 16) != (long) i * rowSize) {
                return;
            }
        }
        run.forEach(each -> each.row = each.row.withFirstGroupAsOffset());
    }

    /** Joins the parts of an entry that other messages have come between, if they make exactly one entry. */
    private List<List<Sighting>> rejoined(List<List<Sighting>> runs) {
        List<List<Sighting>> joined = new ArrayList<>();
        for (int i = 0; i < runs.size(); ) {
            long size = size(runs.get(i));
            int end = i + 1;
            while (size < entrySize
                    && end < runs.size()
                    && isRestOf(runs.get(i).getFirst(), runs.get(end).getFirst())) {
                size += size(runs.get(end++));
            }
            end = size == entrySize ? end : i + 1;
            joined.add(runs.subList(i, end).stream().flatMap(List::stream).toList());
            i = end;
        }
        return joined;
    }

    private static long size(List<Sighting> run) {
        return run.stream().mapToLong(each -> each.row.byteSize()).sum();
    }

    private static boolean isRestOf(Sighting first, Sighting next) {
        return next.row.wordSize() == first.row.wordSize()
                && !first.row.hasOffset()
                && !next.row.hasOffset()
                && !announcesAnother(first, next)
                && next.before.stream().noneMatch(text -> OMISSION.matcher(text).find())
                && (first.before.isEmpty()
                        || next.before.stream().noneMatch(text -> Label.announceAlike(text, first.before.getLast())));
    }

    /** Two writers that share a prefix show by a second caption before the first one's rows, or by rows left on both sides. */
    private boolean mayBeMixed(List<Dump> dumps, int index) {
        Dump dump = dumps.get(index);
        if (dump.pieces().size() < 2) {
            return false;
        }
        boolean restFollows = index + 1 < dumps.size() && isPart(dumps.get(index + 1), dump);
        boolean announcedTwice = dump.before().stream()
                        .filter(text -> Label.announceAlike(text, dump.caption()))
                        .count()
                > 1;
        return (restFollows && index > 0 && isPart(dumps.get(index - 1), dump))
                || (announcedTwice && !dump.hasOffsets() && (restFollows || dump.byteSize() > entrySize));
    }

    private boolean isPart(Dump part, Dump whole) {
        return part.byteSize() % entrySize != 0
                && part.first().byteSize() == whole.first().byteSize()
                && part.hasOffsets() == whole.hasOffsets();
    }
}
