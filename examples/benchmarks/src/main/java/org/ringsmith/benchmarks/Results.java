package org.ringsmith.benchmarks;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The best time of each measurement so far, in nanoseconds for one request, and the most that any allocated. */
final class Results {
    static final String PROVIDER = "provider";
    static final String LIMIT = "limit";
    static final String CODECS = "codecs";

    private final Map<Key, Double> bestNs = new LinkedHashMap<>();
    private final Map<Key, Double> allocatedBytes = new HashMap<>();

    private record Key(String side, String device, String name) {}

    /** One case of one device. */
    record Row(String device, String name) {}

    /** The side is a variant's label, or one of the constants here. */
    void add(String side, String device, String name, double ns, double bytes) {
        bestNs.merge(new Key(side, device, name), ns, Math::min);
        allocatedBytes.merge(new Key(side, device, name), bytes, Math::max);
    }

    List<Row> rows(String side) {
        return bestNs.keySet().stream()
                .filter(key -> key.side().equals(side))
                .map(key -> new Row(key.device(), key.name()))
                .toList();
    }

    double ns(String side, Row row) {
        return Objects.requireNonNull(bestNs.get(new Key(side, row.device(), row.name())));
    }

    double bytes(String side, Row row) {
        return Objects.requireNonNull(allocatedBytes.get(new Key(side, row.device(), row.name())));
    }

    /** The time of one side over that of another. */
    double ratio(String slower, String faster, Row row) {
        return ns(slower, row) / ns(faster, row);
    }

    double geometricMean(String slower, String faster) {
        return Math.exp(rows(Variant.GENERATED.label()).stream()
                .mapToDouble(row -> Math.log(ratio(slower, faster, row)))
                .average()
                .orElseThrow());
    }
}
