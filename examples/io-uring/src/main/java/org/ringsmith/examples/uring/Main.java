package org.ringsmith.examples.uring;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The commands of {@code examples/io-uring/run}. */
public final class Main {
    private static final int BENCHMARK_TURNS = 10_000;
    private static final char UNDECODABLE = 0xfffd;
    private static final String USAGE = """
            usage: run copy FROM TO    copies a file to a new one, through io_uring
                   run benchmark       times NOPs beside liburing""";

    private Main() {}

    /** Exits with 1 if the command fails, and with 2 if it is misused. */
    public static void main(String[] args) {
        System.exit(run(System.out, System.err, args));
    }

    static int run(PrintStream out, PrintStream err, String... args) {
        String only = args.length == 1 ? args[0] : "";
        try {
            if (args.length == 3 && args[0].equals("copy")) {
                copy(file(args[1]), file(args[2]), out);
            } else if (only.equals("benchmark")) {
                NopBenchmark.run(Path.of(System.getProperty("nops.library")), BENCHMARK_TURNS, out);
            } else if (only.equals("help") || only.equals("--help") || only.equals("-h")) {
                out.println(USAGE);
            } else {
                err.println(USAGE);
                return 2;
            }
            return 0;
        } catch (IOException | UncheckedIOException e) {
            err.println("run: " + e.getMessage());
            return 1;
        }
    }

    /** Refuses the names that a {@link Path} would silently turn into others. */
    private static Path file(String name) throws IOException {
        if (name.isEmpty() || name.indexOf(UNDECODABLE) >= 0) {
            throw new IOException("a file's name must be UTF-8, and not empty");
        }
        if (name.endsWith("/")) {
            throw new IOException(name + " names a folder; name a file");
        }
        return Path.of(name);
    }

    private static void copy(Path from, Path to, PrintStream out) throws IOException {
        try (Ring ring = Ring.open(Ring.Options.of(Transfer.LANES))) {
            long bytes = FileCopy.copy(ring, from, to);
            out.println("Copied " + bytes + " bytes to " + to + ", with " + ring.systemCalls()
                    + " calls of io_uring_enter.");
        }
    }
}
