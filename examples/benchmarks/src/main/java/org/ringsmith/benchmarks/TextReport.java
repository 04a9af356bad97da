package org.ringsmith.benchmarks;

import static org.ringsmith.benchmarks.Results.LIMIT;
import static org.ringsmith.benchmarks.Results.PROVIDER;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.ringsmith.benchmarks.Results.Row;

/** The results as the Markdown tables of docs/performance.md, and the targets that they miss. */
final class TextReport {
    private static final String DIRECT = Variant.DIRECT.label();
    private static final String CHECKED = Variant.CHECKED.label();
    private static final String LOCKED = Variant.LOCKED.label();
    private static final Column DEVICE = new Column("Device", "---", Row::device);
    private static final Column CASE = new Column("Case", "---", Row::name);

    private final Results results;
    private final List<Row> cases;
    private final StringBuilder text = new StringBuilder();

    private record Column(String title, String rule, Function<Row, String> cell) {}

    private TextReport(Results results) {
        this.results = results;
        cases = results.rows(DIRECT);
    }

    static String of(Results results) {
        TextReport report = new TextReport(results);
        report.cases();
        report.generatedC();
        report.worst();
        report.harder();
        report.udSrq();
        report.callSites();
        report.combining();
        report.scaling();
        report.codecs();
        return report.text + "## Targets\n\n" + Targets.of(results);
    }

    static String ofCodecs(Results results) {
        TextReport report = new TextReport(results);
        report.codecs();
        return report.text.toString();
    }

    private void cases() {
        table(
                "The cases",
                cases,
                List.of(
                        DEVICE,
                        CASE,
                        time("Direct", DIRECT),
                        time("Checked", CHECKED),
                        time("Locked", LOCKED),
                        time("Provider", PROVIDER),
                        time("Bare C", LIMIT),
                        ratio("Provider / direct", PROVIDER, DIRECT),
                        ratio("Direct / bare C", DIRECT, LIMIT)));
        List<String> means = formMeans(cases, DIRECT, CHECKED);
        means.add(mean("provider / locked", cases, PROVIDER, LOCKED));
        means(means);
    }

    private void generatedC() {
        List<Row> bare = results.rows(Results.C);
        Column c = time("Generated", Results.C);
        Column limit = time("Bare C", LIMIT);
        Column overLimit = ratio("Generated / bare C", Results.C, LIMIT);
        List<Column> columns = new ArrayList<>(List.of(DEVICE, CASE));
        for (Column column : List.of(c, limit, overLimit)) {
            columns.add(new Column(
                    column.title(),
                    column.rule(),
                    row -> bare.contains(row) ? column.cell().apply(row) : ""));
        }
        columns.addAll(List.of(
                time("Adapters", Results.C_VERBS),
                time("Provider", PROVIDER),
                ratio("Provider / adapters", PROVIDER, Results.C_VERBS)));
        table("Generated C", results.rows(Results.C_VERBS), columns);
        means(List.of(
                mean("generated / bare C", cases, Results.C, LIMIT),
                mean("in the harder cases", results.rows(Variant.HARDER.label()), Results.C, LIMIT),
                mean("provider / adapters", results.rows(Results.C_VERBS), PROVIDER, Results.C_VERBS)));
    }

    private void worst() {
        ToDoubleFunction<Row> worst = row -> results.runs(DIRECT, row).worstNs();
        ToDoubleFunction<Row> overBest = row -> worst.applyAsDouble(row) / results.ns(DIRECT, row);
        ToDoubleFunction<Row> overLimit = row -> worst.applyAsDouble(row) / results.ns(LIMIT, row);
        table(
                "The worst of " + results.runs(DIRECT, cases.getFirst()).count() + " JVMs",
                cases,
                List.of(
                        DEVICE,
                        CASE,
                        time("Best", DIRECT),
                        number("Worst", 1, worst),
                        number("Worst / best", 2, overBest),
                        number("Worst / bare C", 2, overLimit)));
        means(List.of(
                "worst / best " + decimal(Results.geometricMean(cases, overBest), 2),
                "worst / bare C " + decimal(Results.geometricMean(cases, overLimit), 2)));
    }

    private void harder() {
        String direct = Variant.HARDER.label();
        String checked = Variant.HARDER_CHECKED.label();
        List<Row> rows = results.rows(direct);
        table(
                "Harder cases",
                rows,
                List.of(
                        DEVICE,
                        CASE,
                        time("Direct", direct),
                        time("Checked", checked),
                        time("Provider", PROVIDER),
                        time("Bare C", LIMIT),
                        ratio("Provider / direct", PROVIDER, direct),
                        ratio("Direct / bare C", direct, LIMIT)));
        means(formMeans(rows, direct, checked));
    }

    private void udSrq() {
        String direct = Variant.UD_SRQ.label();
        if (!results.rows(direct).isEmpty()) {
            table(
                    "Datagrams and shared receives",
                    results.rows(direct),
                    List.of(
                            DEVICE,
                            CASE,
                            time("Direct", direct),
                            time("Checked", Variant.UD_SRQ_CHECKED.label()),
                            time("Provider", PROVIDER),
                            ratio("Provider / direct", PROVIDER, direct)));
        }
    }

    private void callSites() {
        String interfaces = Variant.INTERFACES.label();
        String mixed = Variant.MIXED.label();
        String shared = Variant.SHARED.label();
        table(
                "Interfaces and several devices",
                cases,
                List.of(DEVICE, CASE, time("Interfaces", interfaces), time("Mixed", mixed), time("Shared", shared)));
        means(List.of(
                mean("interfaces / direct", cases, interfaces, DIRECT),
                mean("mixed / direct", cases, mixed, DIRECT),
                mean("shared / direct", cases, shared, DIRECT)));
    }

    private void combining() {
        String side = Variant.COMBINING.label();
        if (!results.rows(side).isEmpty()) {
            table("Write-combining registers", results.rows(side), List.of(DEVICE, CASE, time("Combining", side)));
        }
    }

    private void scaling() {
        String side = Variant.SCALING.label();
        List<Row> rows = results.rows(side).stream()
                .map(row ->
                        new Row(row.device(), row.name().substring(0, row.name().indexOf('/'))))
                .distinct()
                .toList();
        List<Column> columns = new ArrayList<>(List.of(DEVICE, CASE));
        for (Crowd crowd : Crowd.ALL) {
            columns.add(number(
                    crowd.title(), 1, row -> results.ns(side, new Row(row.device(), crowd.caseName(row.name())))));
        }
        table("Many QPs on one completion queue", rows, columns);
    }

    private void codecs() {
        table(
                "Codecs",
                results.rows(Results.CODECS),
                List.of(
                        new Column("Codec", "---", Row::name),
                        number("Generated", 2, row -> results.ns(Results.CODECS, row)),
                        number("Agrona", 2, row -> results.ns(Codecs.AGRONA, row)),
                        ratio("Generated / Agrona", Results.CODECS, Codecs.AGRONA),
                        overCodec("Moved", Codecs.FLYWEIGHT),
                        overCodec("Rewrapped", Codecs.REWRAPPED_FLYWEIGHT),
                        overCodec("New", Codecs.NEW_FLYWEIGHT)));
    }

    private Column overCodec(String title, String side) {
        return new Column(
                title + " / generated",
                "---:",
                row -> results.rows(side).contains(row) ? decimal(results.ratio(side, Results.CODECS, row), 2) : "");
    }

    private Column time(String title, String side) {
        return number(title, 1, row -> results.ns(side, row));
    }

    private Column ratio(String title, String slower, String faster) {
        return number(title, 2, row -> results.ratio(slower, faster, row));
    }

    private static Column number(String title, int places, ToDoubleFunction<Row> value) {
        return new Column(title, "---:", row -> decimal(value.applyAsDouble(row), places));
    }

    static String decimal(double value, int places) {
        return String.format(Locale.ROOT, "%." + places + "f", value);
    }

    private void table(String heading, List<Row> rows, List<Column> columns) {
        text.append("## ").append(heading).append("\n\n");
        line(columns, Column::title);
        line(columns, Column::rule);
        rows.forEach(row -> line(columns, column -> column.cell().apply(row)));
        text.append('\n');
    }

    private void line(List<Column> columns, Function<Column, String> cell) {
        text.append(columns.stream().map(cell).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    private List<String> formMeans(List<Row> rows, String direct, String checked) {
        return new ArrayList<>(List.of(
                mean("provider / direct", rows, PROVIDER, direct),
                mean("direct / bare C", rows, direct, LIMIT),
                mean("provider / checked", rows, PROVIDER, checked),
                mean("checked / bare C", rows, checked, LIMIT)));
    }

    private String mean(String name, List<Row> rows, String slower, String faster) {
        return name + " " + decimal(results.geometricMean(rows, slower, faster), 2);
    }

    private void means(List<String> means) {
        text.append("Geometric means: ").append(String.join(", ", means)).append(".\n\n");
    }
}
