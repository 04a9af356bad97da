package org.ringsmith.benchmarks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** What the runs of each measurement gave. Times are in nanoseconds for one request. */
final class Results {
    static final String PROVIDER = "provider";
    static final String LIMIT = "limit";

    /** The generated C with the barriers of the limit. */
    static final String C = "c";

    /** The generated C through its adapters, with the provider's locks and barriers. */
    static final String C_VERBS = "c_verbs";

    static final String CODECS = "codecs";

    private final Map<Key, Runs> runs = new LinkedHashMap<>();

    /** Of several processes, each with its own best sample: the fastest, the slowest, and the most that any allocated. */
    record Runs(int count, double bestNs, double worstNs, double bytes) {
        Runs and(Runs other) {
            return new Runs(
                    count + other.count,
                    Math.min(bestNs, other.bestNs),
                    Math.max(worstNs, other.worstNs),
                    Math.max(bytes, other.bytes));
        }
    }

    private record Key(String side, String device, String name) {}

    /** One case of one device. */
    record Row(String device, String name) {}

    /** The side is a variant's label, or one of the constants here. */
    void add(String side, String device, String name, double ns, double bytes) {
        runs.merge(new Key(side, device, name), new Runs(1, ns, ns, bytes), Runs::and);
    }

    List<Row> rows(String side) {
        return runs.keySet().stream()
                .filter(key -> key.side().equals(side))
                .map(key -> new Row(key.device(), key.name()))
                .toList();
    }

    Runs runs(String side, Row row) {
        return Objects.requireNonNull(runs.get(new Key(side, row.device(), row.name())));
    }

    double ns(String side, Row row) {
        return runs(side, row).bestNs();
    }

    /** The time of one side over that of another. */
    double ratio(String slower, String faster, Row row) {
        return ns(slower, row) / ns(faster, row);
    }

    static double geometricMean(List<Row> rows, ToDoubleFunction<Row> ratio) {
        return Math.exp(
                rows.stream().mapToDouble(ratio).map(Math::log).average().orElseThrow());
    }

    double geometricMean(List<Row> rows, String slower, String faster) {
        return geometricMean(rows, row -> ratio(slower, faster, row));
    }
}
