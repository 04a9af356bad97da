package org.ringsmith.benchmarks;

import java.util.List;
import java.util.Locale;

/** The oracle's cases as bars: provider, both forms of the generated Java, and limit, a panel for each device. */
final class Plot {
    private static final int LABEL_WIDTH = 100;
    private static final int PANEL_WIDTH = 260;
    private static final int TOP = 76;
    private static final int LEGEND_WIDTH = 155;
    private static final int BAR = 10;
    private static final int ROW_HEIGHT = 5 * BAR + 5;
    private static final List<Series> SERIES = List.of(
            new Series(Results.PROVIDER, "rdma-core provider", "#8c959f"),
            new Series(Variant.CHECKED.label(), "checked Java", "#80ccff"),
            new Series(Variant.DIRECT.label(), "direct Java", "#0969da"),
            new Series(Results.LIMIT, "hand-specialised C", "#d4a72c"));

    private record Series(String side, String label, String colour) {}

    private final StringBuilder svg = new StringBuilder();

    private Plot() {}

    static String of(Results results) {
        List<Results.Row> rows = results.rows(Variant.DIRECT.label());
        List<String> devices = rows.stream().map(Results.Row::device).distinct().toList();
        List<String> cases = rows.stream().map(Results.Row::name).distinct().toList();
        double longest = rows.stream()
                .flatMap(row -> SERIES.stream().map(series -> results.ns(series.side(), row)))
                .reduce(1.0, Math::max);
        int width = LABEL_WIDTH + Math.max(devices.size() * PANEL_WIDTH, SERIES.size() * LEGEND_WIDTH);
        int height = TOP + cases.size() * ROW_HEIGHT;
        Plot plot = new Plot();
        plot.add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>",
                width, height);
        plot.add("<rect width='%d' height='%d' fill='#fff'/>", width, height);
        plot.add("<text x='8' y='18'>CPU time for one request, in ns; shorter is better</text>");
        for (int i = 0; i < SERIES.size(); i++) {
            plot.add(
                    "<rect x='%d' y='29' width='10' height='10' fill='%s'/>",
                    LABEL_WIDTH + LEGEND_WIDTH * i, SERIES.get(i).colour());
            plot.add(
                    "<text x='%d' y='38'>%s</text>",
                    LABEL_WIDTH + LEGEND_WIDTH * i + 15, SERIES.get(i).label());
        }
        cases.forEach(name ->
                plot.add("<text x='8' y='%d'>%s</text>", TOP + cases.indexOf(name) * ROW_HEIGHT + 5 * BAR / 2, name));
        devices.forEach(name -> plot.add(
                "<text x='%d' y='%d' font-weight='bold'>%s</text>",
                LABEL_WIDTH + devices.indexOf(name) * PANEL_WIDTH, TOP - 10, name));
        for (Results.Row row : rows) {
            int x = LABEL_WIDTH + devices.indexOf(row.device()) * PANEL_WIDTH;
            for (int i = 0; i < SERIES.size(); i++) {
                double ns = results.ns(SERIES.get(i).side(), row);
                double length = ns / longest * (PANEL_WIDTH - 45);
                int y = TOP + cases.indexOf(row.name()) * ROW_HEIGHT + i * (BAR + 1);
                plot.add(
                        "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>",
                        x, y, length, BAR, SERIES.get(i).colour());
                plot.add("<text x='%.1f' y='%d' font-size='10'>%.1f</text>", x + length + 3, y + BAR - 1, ns);
            }
        }
        return plot.svg + "</svg>\n";
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
