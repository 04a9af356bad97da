package org.ringsmith.benchmarks;

import java.util.List;
import java.util.Locale;

/** How many QPs share the completion queue, and how many of them get requests. */
record Crowd(int qps, int busy) {
    /** The last has the look-up of a large crowd without its cache misses. */
    static final List<Crowd> ALL = List.of(
            new Crowd(1, 1), new Crowd(10, 10), new Crowd(100, 100), new Crowd(1000, 1000), new Crowd(1000, 10));

    /** For cases that add QPs of their own. */
    static final Crowd NONE = new Crowd(0, 0);

    String title() {
        return busy < qps
                ? String.format(Locale.ROOT, "%,d busy of %,d", busy, qps)
                : String.format(Locale.ROOT, "%,d %s", qps, qps == 1 ? "QP" : "QPs");
    }

    String caseName(String work) {
        return work + "/" + qps + "/" + busy;
    }
}
