package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Results.LIMIT;
import static org.ringsmith.benchmarks.Results.PROVIDER;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import org.ringsmith.benchmarks.Results.Row;

/** A line for each target of speed, with the cases that miss it. */
final class Targets {
    private static final String DIRECT = Variant.DIRECT.label();

    /** Less than this is printed as 0.00. */
    private static final double NO_BYTES = 0.005;

    private final Results results;
    private final StringBuilder text = new StringBuilder();

    private Targets(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        Targets targets = new Targets(results);
        targets.mean("Direct takes at most 1.2 times as long as bare C", DIRECT, LIMIT, ratio -> ratio <= 1.2);
        targets.each("Direct takes at most 1.4 times as long as bare C", DIRECT, LIMIT, ratio -> ratio <= 1.4);
        targets.each("Direct is at least 2 times as fast as the provider", PROVIDER, DIRECT, ratio -> ratio >= 2);
        targets.mean("Direct is at least 2.8 times as fast as the provider", PROVIDER, DIRECT, ratio -> ratio >= 2.8);
        targets.udSrq();
        targets.allocation();
        targets.mean("Generated C takes at most 1.1 times as long as bare C", Results.C, LIMIT, ratio -> ratio <= 1.1);
        targets.adapters();
        return targets.text.toString();
    }

    private void mean(String target, String slower, String faster, DoublePredicate met) {
        double mean = results.geometricMean(results.rows(DIRECT), slower, faster);
        line(target + ", as the mean", (met.test(mean) ? "met" : "missed") + " with " + TextReport.decimal(mean, 2));
    }

    private void each(String target, String slower, String faster, DoublePredicate met) {
        line(target + ", in each case", verdict(misses(DIRECT, row -> results.ratio(slower, faster, row), met)));
    }

    private void udSrq() {
        String side = Variant.UD_SRQ.label();
        if (!results.rows(side).isEmpty()) {
            line(
                    "Direct datagrams and shared receives are at least 2 times as fast as the provider, in each case",
                    verdict(misses(side, row -> results.ratio(PROVIDER, side, row), ratio -> ratio >= 2)));
        }
    }

    private void adapters() {
        String side = Results.C_VERBS;
        line(
                "The adapters of generated C are at least as fast as the provider, in each case",
                verdict(misses(side, row -> results.ratio(PROVIDER, side, row), ratio -> ratio >= 1)));
    }

    private void allocation() {
        List<String> missed = new ArrayList<>();
        for (Variant variant : Variant.values()) {
            String side = variant.label();
            misses(side, row -> results.runs(side, row).bytes(), bytes -> bytes < NO_BYTES)
                    .forEach(miss -> missed.add(side + " " + miss));
        }
        line("Neither form allocates any bytes", verdict(missed));
    }

    private List<String> misses(String side, ToDoubleFunction<Row> value, DoublePredicate met) {
        return results.rows(side).stream()
                .filter(row -> !met.test(value.applyAsDouble(row)))
                .map(row ->
                        row.device() + " " + row.name() + " (" + TextReport.decimal(value.applyAsDouble(row), 2) + ")")
                .toList();
    }

    private static String verdict(List<String> missed) {
        return missed.isEmpty() ? "met" : "missed by " + String.join(", ", missed);
    }

    private void line(String target, String verdict) {
        text.append("- ").append(target).append(": ").append(verdict).append(".\n");
    }
}
