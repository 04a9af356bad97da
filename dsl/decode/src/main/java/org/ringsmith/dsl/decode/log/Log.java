package org.ringsmith.dsl.decode.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.InputException;

/** The messages of a log, and the dumps among them. */
public final class Log {
    /** The most input that is read, and the most bytes that its dumps may stand for. */
    public static final int MAX_BYTES = 64 << 20;

    private final List<Line> lines;
    private final List<List<Row>> rows;
    private final Map<Integer, List<Dump>> dumps = new HashMap<>();

    private Log(List<Line> lines) {
        this.lines = lines;
        rows = HexPrefixes.setApart(lines, lines.stream().map(RowParser::rows).toList());
    }

    public static Log of(String text) throws InputException {
        checkSize(text.length());
        return new Log(WrappedRows.joined(Envelopes.opened(text)));
    }

    public static void checkSize(long byteCount) throws InputException {
        if (byteCount < 0 || byteCount > MAX_BYTES) {
            throw new InputException("the input exceeds the limit of " + (MAX_BYTES >> 20) + " MiB; pass a part of it");
        }
    }

    public List<Line> lines() {
        return lines;
    }

    /** In the order of their first rows. The size of an entry tells a dump from a number in a message. */
    public List<Dump> dumps(int entrySize) throws InputException {
        List<Dump> found = dumps.get(entrySize);
        if (found == null) {
            found = new ArrayList<>();
            long total = 0;
            for (List<Sighting> stream :
                    Strays.adopted(Streams.of(Sighting.all(lines, rows, entrySize), lines), entrySize)) {
                for (Dump dump : DumpScanner.scan(stream, entrySize)) {
                    total += dump.byteSize();
                    checkSize(total);
                    found.add(dump);
                }
            }
            found.sort(Comparator.comparingInt(Dump::line));
            dumps.put(entrySize, found);
        }
        return found;
    }

    /** Why a line of nothing but hex digits is no row, if there is such a line. */
    public Optional<String> oddLine() {
        for (int i = 0; i < lines.size(); i++) {
            String digits = lines.get(i).text().replaceAll("0[xX]|\\s", "");
            if (digits.length() % 2 == 1
                    && RowParser.isHex(digits)
                    && rows.get(i).isEmpty()) {
                return Optional.of("line %d has an odd number of hex digits (%d); a byte takes two"
                        .formatted(lines.get(i).number(), digits.length()));
            }
        }
        return Optional.empty();
    }

    /** Its messages, and of each line that holds rows only what stands before them. */
    public Stream<String> prose() {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> rows.get(i).isEmpty()
                        ? lines.get(i).text()
                        : rows.get(i).getFirst().label());
    }
}
