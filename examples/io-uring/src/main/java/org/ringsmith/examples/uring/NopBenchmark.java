package org.ringsmith.examples.uring;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import org.ringsmith.devices.io_uring.IoUringCompletionQueue;
import org.ringsmith.devices.io_uring.IoUringSubmissionQueue;
import org.ringsmith.runtime.Post;

/** Times NOPs through the generated queues and through liburing. The two take short turns on one thread. */
final class NopBenchmark {
    private static final int DEPTH = 64;
    private static final int[] BATCHES = {1, 8, 32};
    private static final int NOPS_IN_TURN = 256;

    private NopBenchmark() {}

    /** Prints a line for each size of batch. {@code library} is the compiled {@code nops.c}. */
    static void run(Path library, int turns, PrintStream out) throws IOException {
        try (Ring ring = Ring.open(new Ring.Options(DEPTH, 0, Ring.IndexArray.FIXED));
                Liburing peer = new Liburing(library)) {
            // All sizes warm up before any is timed, so that all run the same compiled code.
            for (int turn = 0; turn < turns; turn++) {
                for (int batch : BATCHES) {
                    nops(ring, batch);
                }
            }
            out.println("batch  Java ns/NOP  liburing ns/NOP  Java/liburing");
            for (int batch : BATCHES) {
                double[] java = new double[turns];
                double[] liburing = new double[turns];
                double[] ratios = new double[turns];
                for (int turn = 0; turn < turns; turn++) {
                    java[turn] = time(size -> nops(ring, size), batch);
                    liburing[turn] = time(peer::nops, batch);
                    ratios[turn] = java[turn] / liburing[turn];
                }
                out.printf(
                        Locale.ROOT,
                        "%5d  %11.1f  %15.1f  %13.2f%n",
                        batch,
                        median(java),
                        median(liburing),
                        median(ratios));
            }
        }
    }

    /** The loop of {@code nops.c}. A NOP has completed by the time that the kernel has taken it. */
    private static long nops(Ring ring, int batch) {
        long sum = 0;
        for (int first = 0; first < NOPS_IN_TURN; first += batch) {
            submit(ring.sq(), first, batch);
            sum += reap(ring.cq());
        }
        return sum;
    }

    private static void submit(IoUringSubmissionQueue sq, int first, int batch) {
        for (int i = 0; i < batch; i++) {
            if (sq.nop(first + i, false) != Post.OK) {
                throw new IllegalStateException("the ring is full");
            }
        }
        sq.publish();
    }

    private static long reap(IoUringCompletionQueue cq) {
        long sum = 0;
        while (cq.next()) {
            sum += cq.userData() + cq.res();
        }
        cq.publish();
        return sum;
    }

    private static double time(IntToLongFunction side, int batch) {
        long start = System.nanoTime();
        long sum = side.applyAsLong(batch);
        long nanos = System.nanoTime() - start;
        if (sum != NOPS_IN_TURN * (NOPS_IN_TURN - 1L) / 2) {
            throw new IllegalStateException("the completions of a turn add up to " + sum);
        }
        return (double) nanos / NOPS_IN_TURN;
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }

    @SuppressWarnings("restricted")
    private static final class Liburing implements AutoCloseable {
        private final MethodHandle run;
        private final MethodHandle close;

        Liburing(Path library) throws IOException {
            SymbolLookup symbols = SymbolLookup.libraryLookup(library, Arena.ofAuto());
            run = link(symbols, "nops_run", FunctionDescriptor.of(JAVA_LONG, JAVA_INT, JAVA_INT));
            close = link(symbols, "nops_close", FunctionDescriptor.ofVoid());
            int result = (int) call(link(symbols, "nops_open", FunctionDescriptor.of(JAVA_INT, JAVA_INT)), DEPTH);
            if (result < 0) {
                throw new IOException("liburing cannot set up a ring: " + Libc.describe(result));
            }
        }

        private static MethodHandle link(SymbolLookup symbols, String name, FunctionDescriptor type) {
            return Linker.nativeLinker().downcallHandle(symbols.findOrThrow(name), type);
        }

        private static Object call(MethodHandle function, Object... arguments) {
            try {
                return function.invokeWithArguments(arguments);
            } catch (Throwable e) {
                throw Libc.unchecked(e);
            }
        }

        long nops(int batch) {
            try {
                return (long) run.invokeExact(NOPS_IN_TURN, batch);
            } catch (Throwable e) {
                throw Libc.unchecked(e);
            }
        }

        @Override
        public void close() {
            call(close);
        }
    }
}
