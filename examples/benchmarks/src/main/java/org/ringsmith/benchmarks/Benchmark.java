package org.ringsmith.benchmarks;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Runs all sides in turn, several times over, and reports the best of each. {@code run} builds them and starts this. */
public final class Benchmark {
    private static final String USAGE = "usage: run [--quick] [--json] [--plot FILE.svg] [--device erdma|hns|mlx5]";

    private final Path build;
    private final Results results = new Results();

    private Benchmark(Path build) {
        this.build = build;
    }

    /** The first argument is the folder with the oracle and the limits. */
    public static void main(String[] args) throws IOException {
        Deque<String> options = new ArrayDeque<>(List.of(args));
        Benchmark benchmark = new Benchmark(Path.of(options.pop()));
        boolean quick = false;
        boolean json = false;
        Path plot = null;
        List<Card> cards = List.of(Card.values());
        while (!options.isEmpty()) {
            String option = options.pop();
            if (option.equals("--quick")) {
                quick = true;
            } else if (option.equals("--json")) {
                json = true;
            } else if (option.equals("--plot") && !options.isEmpty()) {
                plot = Path.of(options.pop());
            } else if (option.equals("--device") && Card.named(options.peek()).isPresent()) {
                cards = List.of(Card.named(options.pop()).orElseThrow());
            } else {
                System.err.println(USAGE);
                System.exit(2);
            }
        }
        benchmark.run(cards, quick);
        System.out.print(json ? JsonReport.of(benchmark.results) : TextReport.of(benchmark.results));
        if (plot != null) {
            Files.writeString(plot, Plot.of(benchmark.results));
        }
    }

    private void run(List<Card> cards, boolean quick) {
        cards.forEach(this::requireSameBytes);
        int passes = quick ? 2 : 4;
        String samples = quick ? "60" : "100";
        for (int pass = 1; pass <= passes; pass++) {
            for (Card card : cards) {
                System.err.println("pass " + pass + " of " + passes + ": " + card.label());
                timeProvider(card, samples);
                add(Results.LIMIT, card, List.of(limit(card), samples));
                for (Variant variant : Variant.values()) {
                    if (variant.appliesTo(card) && (!quick || pass == 1 || variant == Variant.GENERATED)) {
                        add(variant.label(), card, Commands.java(Fork.class, card.label(), variant.label(), samples));
                    }
                }
            }
        }
        System.err.println("codecs");
        Codecs.run(quick, results);
    }

    /** The limit counts only if it does the same work. */
    private void requireSameBytes(Card card) {
        String java = Commands.output(Commands.java(Fork.class, card.label(), "rings"));
        String c = Commands.output(List.of(limit(card), "rings"));
        if (!java.equals(c)) {
            throw new IllegalStateException(
                    "Java and the limit store different bytes for " + card.label() + ":\n" + java + c);
        }
    }

    private String limit(Card card) {
        return build.resolve("limit-" + card.label()).toString();
    }

    private void add(String side, Card card, List<String> command) {
        Commands.table(command)
                .forEach((name, cells) ->
                        results.add(side, card.label(), name, cells[0], cells.length > 1 ? cells[1] : 0));
    }

    private void timeProvider(Card card, String samples) {
        String report = Commands.output(
                List.of(build.resolve("oracle").toString(), "bench", card.label(), "--samples", samples));
        for (JsonElement element :
                JsonParser.parseString(report).getAsJsonObject().getAsJsonArray("cases")) {
            JsonObject row = element.getAsJsonObject();
            results.add(
                    Results.PROVIDER,
                    card.label(),
                    row.get("case").getAsString(),
                    row.get("provider_ns").getAsDouble(),
                    0);
        }
    }
}
