package org.ringsmith.examples.real.checks;

import java.util.Locale;
import java.util.Objects;

/** Runs checks and prints a line for each. A test framework would take longer to load in the guest than they to run. */
final class Checks {
    private int passed;
    private int failed;

    interface Check {
        void run() throws Exception;
    }

    void run(String name, Check check) {
        long startNanos = System.nanoTime();
        try {
            check.run();
            passed++;
            System.out.printf(Locale.ROOT, "ok    %s (%.1f s)%n", name, (System.nanoTime() - startNanos) / 1e9);
        } catch (Exception | AssertionError e) {
            failed++;
            System.out.println("FAIL  " + name);
            e.printStackTrace(System.out);
        }
    }

    /** Prints the counts, and gives the exit status. */
    int finish() {
        System.out.println(passed + " passed, " + failed + " failed");
        return failed == 0 ? 0 : 1;
    }

    /** Prints a line that belongs to the check that is running. */
    static void show(String text) {
        System.out.print(text.indent(8));
    }

    static void expect(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError("expected " + what);
        }
    }

    static <T> void expectEqual(T actual, T expected) {
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError("expected " + expected + ", but got " + actual);
        }
    }

    /** Expects an exception of that type, with the text in its message. */
    static void expectThrows(Class<? extends Exception> type, String text, Check action) {
        try {
            action.run();
        } catch (Exception e) {
            if (type.isInstance(e) && String.valueOf(e.getMessage()).contains(text)) {
                return;
            }
            throw new AssertionError("expected " + type.getSimpleName() + " with '" + text + "'", e);
        }
        throw new AssertionError("expected " + type.getSimpleName() + ", but nothing was thrown");
    }
}
