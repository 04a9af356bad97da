package org.ringsmith.dsl.decode.log;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Gives a stream back the rows that another writer's unfinished message has put a prefix on. */
final class Strays {
    private static final int MOST_LINES_AWAY = 4;

    private Strays() {}

    /** Only rows whose prefix is like no other are taken, and only if they are just what a stream lacks. */
    static List<List<Sighting>> adopted(List<List<Sighting>> streams, int entrySize) {
        NavigableMap<Integer, Sighting> strays = new TreeMap<>();
        streams.stream()
                .filter(stream -> stream.size() == 1 && stream.getFirst().row.byteSize() < entrySize)
                .forEach(stream -> strays.put(stream.getFirst().index, stream.getFirst()));
        Set<Sighting> taken = new HashSet<>();
        for (List<Sighting> stream : streams) {
            if (stream.size() < 2 || size(stream) % entrySize == 0) {
                continue;
            }
            Row own = stream.getFirst().row;
            List<Sighting> found = stream.stream()
                    .flatMap(each ->
                            strays
                                    .subMap(each.index - MOST_LINES_AWAY, each.index + MOST_LINES_AWAY + 1)
                                    .values()
                                    .stream())
                    .distinct()
                    .filter(stray -> !taken.contains(stray) && isLike(stray.row, own))
                    .toList();
            if ((size(stream) + size(found)) % entrySize == 0) {
                for (Sighting stray : found) {
                    stray.row = stray.row.withLabel(own.label());
                    stray.writer = stream.getFirst().writer;
                }
                taken.addAll(found);
                insert(found, stream, entrySize);
            }
        }
        return streams.stream()
                .filter(stream -> stream.size() > 1 || !taken.contains(stream.getFirst()))
                .toList();
    }

    /** Only the first row of an entry keeps a caption, since each of the two knew nothing of the other's rows. */
    private static void insert(List<Sighting> found, List<Sighting> stream, int entrySize) {
        stream.addAll(found);
        stream.sort(Comparator.comparingInt(each -> each.index));
        long size = 0;
        for (int i = 0; i < stream.size(); i++) {
            if (size % entrySize != 0 && (found.contains(stream.get(i)) || found.contains(stream.get(i - 1)))) {
                stream.get(i).before = List.of();
            }
            size += stream.get(i).row.byteSize();
        }
    }

    private static boolean isLike(Row stray, Row own) {
        return stray.byteSize() == own.byteSize()
                && stray.wordSize() == own.wordSize()
                && stray.hasOffset() == own.hasOffset()
                && Label.words(stray.label()).size() > Label.words(own.label()).size()
                && Collections.indexOfSubList(Label.words(stray.label()), Label.words(own.label())) >= 0;
    }

    private static long size(List<Sighting> rows) {
        return rows.stream().mapToLong(each -> each.row.byteSize()).sum();
    }
}
