package org.ringsmith.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user asked {@code run} for. The seconds are those of the whole run, with its build. */
record Options(
        boolean quick,
        int seconds,
        boolean json,
        @Nullable Path jsonFile,
        @Nullable Path plot,
        List<Card> cards) {
    private static final String USAGE =
            "usage: run [--quick] [--seconds N] [--json] [--json-file FILE] [--plot FILE.svg] [--device erdma|hns|mlx5]";
    private static final int QUICK_SECONDS = 210;
    private static final int FULL_SECONDS = 480;

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    static Options parse(List<String> arguments) {
        Deque<String> rest = new ArrayDeque<>(arguments);
        boolean quick = false;
        int seconds = 0;
        boolean json = false;
        Path jsonFile = null;
        Path plot = null;
        List<Card> cards = List.of(Card.values());
        while (!rest.isEmpty()) {
            switch (rest.pop()) {
                case "--quick" -> quick = true;
                case "--seconds" -> seconds = seconds(value(rest));
                case "--json" -> json = true;
                case "--json-file" -> jsonFile = output(value(rest));
                case "--plot" -> plot = output(value(rest));
                case "--device" -> cards = List.of(Card.named(value(rest)).orElseThrow(Options::usage));
                default -> throw usage();
            }
        }
        if (seconds == 0) {
            seconds = quick ? QUICK_SECONDS : FULL_SECONDS;
        }
        return new Options(quick, seconds, json, jsonFile, plot, cards);
    }

    private static String value(Deque<String> rest) {
        if (rest.isEmpty()) {
            throw usage();
        }
        return rest.pop();
    }

    private static int seconds(String text) {
        if (!text.matches("[1-9][0-9]{0,5}")) {
            throw new IllegalArgumentException("--seconds takes a whole number from 1 to 999999, not " + text);
        }
        return Integer.parseInt(text);
    }

    /** A wrong path should not come to light only after minutes of measuring. */
    private static Path output(String text) {
        Path file = Path.of(text).toAbsolutePath();
        Path folder = file.getParent();
        if (folder == null
                || !Files.isDirectory(folder)
                || Files.isDirectory(file)
                || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new IllegalArgumentException(
                    "cannot write " + text + "; name a file in a folder that you may write to");
        }
        return file;
    }

    private static IllegalArgumentException usage() {
        return new IllegalArgumentException(USAGE);
    }
}
