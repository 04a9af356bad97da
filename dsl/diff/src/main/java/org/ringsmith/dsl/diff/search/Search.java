package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Expr;

/**
 * Chooses inputs for two versions of a queue's statements, as a fuzzer does: a sample that takes a branch in a new way
 * is kept, and tried again with values that turn its other branches. It is seeded, so a report is repeatable.
 */
public final class Search {
    private static final int FRESH_TRIALS = 100;
    private static final int MAX_HINTED_TRIALS = 4000;
    private static final int SHAKEN_TRIALS_PER_SAMPLE = 10;
    private static final int MAX_SHAKEN_TRIALS = 2000;

    private final Random random = new Random(1);
    private final IdentityHashMap<Expr, BitSet> outcomes = new IdentityHashMap<>();
    private final List<Sample> kept = new ArrayList<>();
    private final Deque<Sample> waiting = new ArrayDeque<>();
    private final Set<Sample.Hint> triedHints = new HashSet<>();
    private @Nullable Set<Sample.Hint> hints;
    private @Nullable Map<String, BigInteger> joint;
    private boolean foundNews;

    /** {@code contexts} are samples from which both versions can create the queue; none while those are sought. */
    public void run(List<Sample> contexts, Consumer<Sample> trial) {
        int hintedLeft = MAX_HINTED_TRIALS;
        for (int i = 0; i < FRESH_TRIALS + Math.min(SHAKEN_TRIALS_PER_SAMPLE * kept.size(), MAX_SHAKEN_TRIALS); i++) {
            if (i >= FRESH_TRIALS) {
                attempt(kept.get(i % kept.size()).shaken(), trial);
            } else {
                attempt(
                        contexts.isEmpty()
                                ? new Sample(random)
                                : contexts.get(random.nextInt(contexts.size())).context(random),
                        trial);
            }
            for (; hintedLeft > 0 && !waiting.isEmpty(); hintedLeft--) {
                attempt(waiting.remove(), trial);
            }
        }
    }

    private void attempt(Sample sample, Consumer<Sample> trial) {
        foundNews = kept.isEmpty();
        trial.accept(sample);
        if (foundNews) {
            kept.add(sample);
            Set<Sample.Hint> found = new LinkedHashSet<>();
            hints = found;
            trial.accept(sample);
            hints = null;
            for (Sample.Hint hint : found) {
                if (triedHints.add(hint)) {
                    waiting.addFirst(sample.with(hint));
                } else if (waiting.size() < MAX_HINTED_TRIALS) {
                    waiting.addLast(sample.with(hint));
                }
            }
        }
    }

    /** Notes that an expression came out in one of its ways, numbered from 0. */
    void took(Expr branch, int outcome) {
        BitSet seen = outcomes.computeIfAbsent(branch, expr -> new BitSet());
        foundNews |= !seen.get(outcome);
        seen.set(outcome);
    }

    boolean wantsHints() {
        return hints != null;
    }

    void hint(String input, BigInteger value) {
        if (joint != null) {
            joint.put(input, value);
        } else if (hints != null) {
            hints.add(new Sample.Hint(Map.of(input, value)));
        }
    }

    /** Makes one hint of all that {@code hinting} gives. */
    void hintTogether(Runnable hinting) {
        Map<String, BigInteger> values = new LinkedHashMap<>();
        joint = values;
        hinting.run();
        joint = null;
        if (hints != null) {
            hints.add(new Sample.Hint(values));
        }
    }
}
