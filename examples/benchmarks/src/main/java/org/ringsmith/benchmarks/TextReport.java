package org.ringsmith.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The results as Markdown tables, and the targets that they miss. */
final class TextReport {
    private static final String JAVA = Variant.GENERATED.label();

    private final Results results;
    private final StringBuilder text = new StringBuilder();

    private TextReport(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        TextReport report = new TextReport(results);
        report.cases();
        report.scaling();
        report.codecs();
        report.targets();
        return report.text.toString();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    private void line(String format, Object... arguments) {
        text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    private void cases() {
        line(
                "| Device | Case          | Java ns | Provider ns | Limit ns | Provider / Java | Java / limit | Bytes | Interfaces ns | Mixed ns | Shared ns | Locked ns | Combining ns |");
        line(
                "| ------ | ------------- | ------: | ----------: | -------: | --------------: | -----------: | ----: | ------------: | -------: | --------: | --------: | -----------: |");
        for (Results.Row row : results.rows(JAVA)) {
            boolean combining = results.rows(Variant.COMBINING.label()).contains(row);
            line(
                    "| %-6s | %-13s | %7.1f | %11.1f | %8.1f | %15.2f | %12.2f | %5.0f | %13.1f | %8.1f | %9.1f | %9.1f | %12s |",
                    row.device(),
                    row.name(),
                    results.ns(JAVA, row),
                    results.ns(Results.PROVIDER, row),
                    results.ns(Results.LIMIT, row),
                    results.ratio(Results.PROVIDER, JAVA, row),
                    results.ratio(JAVA, Results.LIMIT, row),
                    results.bytes(JAVA, row),
                    results.ns(Variant.INTERFACES.label(), row),
                    results.ns(Variant.MIXED.label(), row),
                    results.ns(Variant.SHARED.label(), row),
                    results.ns(Variant.LOCKED.label(), row),
                    combining ? String.format(Locale.ROOT, "%.1f", results.ns(Variant.COMBINING.label(), row)) : "");
        }
        line(
                "%nGeometric means: provider / Java %.2f, provider / locked Java %.2f, Java / limit %.2f.%n",
                results.geometricMean(Results.PROVIDER, JAVA),
                results.geometricMean(Results.PROVIDER, Variant.LOCKED.label()),
                results.geometricMean(JAVA, Results.LIMIT));
    }

    private void scaling() {
        line("| Device | Case   | 1 QP ns | 10 QPs ns | 100 QPs ns | 1,000 QPs ns | 1,000 QPs, 10 busy ns |");
        line("| ------ | ------ | ------: | --------: | ---------: | -----------: | --------------------: |");
        for (Results.Row row : results.rows(Variant.SCALING.label())) {
            if (row.name().endsWith("/1/1")) {
                String name = row.name().substring(0, row.name().indexOf('/'));
                double[] ns = Crowd.ALL.stream()
                        .mapToDouble(crowd -> results.ns(
                                Variant.SCALING.label(), new Results.Row(row.device(), crowd.caseName(name))))
                        .toArray();
                line(
                        "| %-6s | %-6s | %7.1f | %9.1f | %10.1f | %12.1f | %21.1f |",
                        row.device(), name, ns[0], ns[1], ns[2], ns[3], ns[4]);
            }
        }
    }

    private void codecs() {
        line("%n| Codec  | Generated ns | Agrona ns | Generated / Agrona |");
        line("| ------ | -----------: | --------: | -----------------: |");
        for (Results.Row row : results.rows(Results.CODECS)) {
            line(
                    "| %-6s | %12.2f | %9.2f | %18.2f |",
                    row.name(),
                    results.ns(Results.CODECS, row),
                    results.ns(Codecs.AGRONA, row),
                    results.ratio(Results.CODECS, Codecs.AGRONA, row));
        }
    }

    private void targets() {
        line("%n| Target | Missed by |%n| --- | --- |");
        target("2 times the provider's speed", JAVA, row -> results.ratio(Results.PROVIDER, JAVA, row) >= 2);
        line(
                "| 3 times as the geometric mean | %s |",
                results.geometricMean(Results.PROVIDER, JAVA) >= 3 ? "none" : "the mean");
        target(
                "Within 1.25 times the limit at batch 32, 1.5 at batch 1",
                JAVA,
                row -> results.ratio(JAVA, Results.LIMIT, row) <= (row.name().endsWith("_32") ? 1.25 : 1.5));
        target("No allocation", JAVA, row -> results.bytes(JAVA, row) < 0.005);
        target(
                "Within 10% through the interfaces",
                JAVA, row -> results.ratio(Variant.INTERFACES.label(), JAVA, row) <= 1.1);
        target("Within 25% in a mixed process", JAVA, row -> results.ratio(Variant.MIXED.label(), JAVA, row) <= 1.25);
        target(
                "The same, with two devices at one call site",
                JAVA,
                row -> results.ratio(Variant.SHARED.label(), JAVA, row) <= 1.25);
        target(
                "Codecs as fast as Agrona",
                Results.CODECS,
                row -> results.ratio(Results.CODECS, Codecs.AGRONA, row) <= 1);
    }

    private void target(String name, String side, Predicate<Results.Row> met) {
        List<String> missed = results.rows(side).stream()
                .filter(met.negate())
                .map(row -> row.device() + " " + row.name())
                .toList();
        line("| %s | %s |", name, missed.isEmpty() ? "none" : String.join(", ", missed));
    }
}
