package org.ringsmith.benchmarks;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** Runs all sides in turn, several times over, and reports the best of each. {@code run} builds them and starts this. */
public final class Benchmark {
    private final Path build;
    private final Options options;
    private final Schedule schedule = new Schedule();
    private final Results results = new Results();

    /** A measurement's part of the time: the weight of each run, and how many runs a quick and a full benchmark make. */
    private record Share(double weight, int quickRuns, int fullRuns) {}

    private Benchmark(Path build, Options options) {
        this.build = build;
        this.options = options;
    }

    /** The first two arguments are the folder with the oracle and the limits, and the seconds that the build took. */
    public static void main(String[] args) throws IOException {
        Options options;
        try {
            options = Options.parse(List.of(args).subList(2, args.length));
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
            return;
        }
        // A slow build may take half of the time, and no more.
        double seconds = Math.max(options.seconds() - Integer.parseInt(args[1]), options.seconds() / 2.0);
        Results results = new Benchmark(Path.of(args[0]), options).run(System.nanoTime() + (long) (seconds * 1e9));
        System.out.print(options.json() ? JsonReport.of(results) : TextReport.of(results));
        Path jsonFile = options.jsonFile();
        if (jsonFile != null) {
            Files.writeString(jsonFile, JsonReport.of(results));
        }
        Path plot = options.plot();
        if (plot != null) {
            Files.writeString(plot, Plot.of(results));
        }
    }

    private Results run(long deadline) {
        for (Card card : options.cards()) {
            for (Suite suite : Suite.values()) {
                if (suite.appliesTo(card)) {
                    plan(card, suite);
                }
            }
        }
        add("codecs", new Share(20, 1, 3), seconds -> Codecs.run(seconds, results));
        schedule.run(deadline);
        return results;
    }

    private void plan(Card card, Suite suite) {
        Share inC = suite == Suite.USUAL ? new Share(2, 3, 6) : new Share(0.5, 2, 4);
        String name = card.label() + (suite == Suite.USUAL ? " " : " " + suite.label() + " ");
        add(name + Results.PROVIDER, inC, seconds -> timeVerbs(Results.PROVIDER, build, card, suite, seconds));
        Path adapters = build.resolve("verbs-" + card.label());
        add(name + Results.C_VERBS, inC, seconds -> timeVerbs(Results.C_VERBS, adapters, card, suite, seconds));
        if (suite.hasLimit()) {
            requireSameBytes(card, suite);
            add(name + Results.LIMIT, inC, seconds -> time(Results.LIMIT, card, limit(card, suite, text(seconds))));
            add(name + Results.C, inC, seconds -> time(Results.C, card, generatedC(card, suite, text(seconds))));
        }
        for (Variant variant : Variant.values()) {
            if (variant.suite == suite && variant.appliesTo(card)) {
                add(
                        card.label() + " " + variant.label(),
                        share(variant),
                        seconds -> time(variant.label(), card, Commands.fork(card, variant, text(seconds))));
            }
        }
    }

    private static Share share(Variant variant) {
        return switch (variant) {
            case DIRECT -> new Share(4, 3, 6);
            case CHECKED -> new Share(2.5, 2, 4);
            case HARDER, HARDER_CHECKED -> new Share(2, 2, 4);
            case UD_SRQ -> new Share(1.5, 2, 4);
            case UD_SRQ_CHECKED -> new Share(1.5, 1, 3);
            case INTERFACES, LOCKED, COMBINING -> new Share(2.5, 1, 3);
            // These take longer to set up.
            case MIXED, SHARED, SCALING -> new Share(3.5, 1, 3);
        };
    }

    private void add(String name, Share share, DoubleConsumer measure) {
        schedule.add(name, share.weight(), options.quick() ? share.quickRuns() : share.fullRuns(), measure);
    }

    /** The limit counts only if it does the same work. */
    private void requireSameBytes(Card card, Suite suite) {
        String c = Commands.output(limit(card, suite, "rings"));
        Map<String, List<String>> sides = new LinkedHashMap<>();
        sides.put("The generated C", generatedC(card, suite, "rings"));
        for (Variant variant : Variant.values()) {
            if (variant.suite == suite && variant.meetsLimit()) {
                sides.put("Java (" + variant.label() + ")", Commands.fork(card, variant, "rings"));
            }
        }
        sides.forEach((side, command) -> {
            String stored = Commands.output(command);
            if (!stored.equals(c)) {
                throw new IllegalStateException(
                        side + " and the limit store different bytes for " + card.label() + ":\n" + stored + c);
            }
        });
    }

    private List<String> generatedC(Card card, Suite suite, String task) {
        return List.of(
                build.resolve("generated-" + suite.program() + "-" + card.label())
                        .toString(),
                task);
    }

    private List<String> limit(Card card, Suite suite, String task) {
        return List.of(build.resolve(suite.program() + "-" + card.label()).toString(), task);
    }

    /** After an overrun, C must not be left with one cold sample, since Java warms up in any case. */
    private static String text(double seconds) {
        return String.format(Locale.ROOT, "%.3f", Math.max(seconds, 0.3));
    }

    private void time(String side, Card card, List<String> command) {
        Commands.table(command)
                .forEach((name, cells) ->
                        results.add(side, card.label(), name, cells[0], cells.length > 1 ? cells[1] : 0));
    }

    /** Runs the oracle that was built in that folder. */
    private void timeVerbs(String side, Path folder, Card card, Suite suite, double seconds) {
        List<String> command = new ArrayList<>(
                List.of(folder.resolve("oracle").toString(), "bench", card.label(), "--seconds", text(seconds)));
        command.addAll(suite.oracleFlags());
        JsonObject report = JsonParser.parseString(Commands.output(command)).getAsJsonObject();
        for (JsonElement element : report.getAsJsonArray("cases")) {
            JsonObject row = element.getAsJsonObject();
            results.add(
                    side,
                    card.label(),
                    row.get("case").getAsString(),
                    row.get("provider_ns").getAsDouble(),
                    0);
        }
    }
}
