package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.device.Device;

/**
 * Looks for samples that the description accepts, since a refusal that only a made-up value causes tells nothing. It
 * changes one sample that the failed test read, and goes on from whichever run came furthest. Given values stay.
 */
final class SampleSearch {
    private static final int MOST_RUNS = 3000;
    private static final long MOST_WORK = 2_000_000;

    /** A run that was stopped. */
    private record Attempt(Map<Setting, BigInteger> samples, RequestRun run, int number) {
        Stop stop() {
            return Objects.requireNonNull(run.stop());
        }
    }

    private static final Comparator<Attempt> FURTHEST_FIRST = Comparator.<Attempt>comparingInt(
                    attempt -> attempt.stop().cause() == Stop.Cause.INPUT ? 1 : 0)
            .thenComparingInt(attempt -> -attempt.run().values().progress())
            .thenComparingInt(Attempt::number);

    private SampleSearch() {}

    /** A run that posts the request, or else the one that says best why there is none. */
    static RequestRun settle(Device device, Signature signature, Given given) {
        return search(device, signature, given, Set.of(Shown.Basis.SAMPLE));
    }

    /** The same, but it changes the context's defaults too. */
    static RequestRun settleContextToo(Device device, Signature signature, Given given) {
        return search(device, signature, given, Set.of(Shown.Basis.SAMPLE, Shown.Basis.DEFAULT));
    }

    private static RequestRun search(Device device, Signature signature, Given given, Set<Shown.Basis> changing) {
        RequestRun first = RequestRun.of(device, signature, given, Map.of());
        if (first.stop() == null) {
            return first;
        }
        Attempt furthest = new Attempt(Map.of(), first, 0);
        PriorityQueue<Attempt> open = new PriorityQueue<>(FURTHEST_FIRST);
        open.add(furthest);
        Set<Map<Setting, BigInteger>> tried = new HashSet<>();
        long work = 0;
        while (!open.isEmpty()) {
            Attempt from = open.remove();
            RequestValues values = from.run().values();
            List<Setting> suspects = suspects(from, changing);
            if (suspects.isEmpty() && from.number() == furthest.number()) {
                return from.run();
            }
            for (Setting suspect : suspects) {
                for (BigInteger other : Samples.others(suspect.type(), values.of(suspect), values.hints)) {
                    if (tried.size() >= MOST_RUNS || work >= MOST_WORK) {
                        return furthest.run();
                    }
                    Map<Setting, BigInteger> samples = new HashMap<>(from.samples());
                    samples.put(suspect, other);
                    if (tried.add(samples)) {
                        RequestRun run = RequestRun.of(device, signature, given, samples);
                        if (run.stop() == null) {
                            return run;
                        }
                        work += run.values().work();
                        Attempt next = new Attempt(samples, run, tried.size());
                        open.add(next);
                        furthest = FURTHEST_FIRST.compare(next, furthest) < 0 ? next : furthest;
                    }
                }
            }
        }
        return furthest.run();
    }

    /** The samples that the failed test read, the last first. */
    private static List<Setting> suspects(Attempt attempt, Set<Shown.Basis> changing) {
        RequestValues values = attempt.run().values();
        return attempt.stop().read().reversed().stream()
                .flatMap(setting -> Stream.concat(Stream.of(setting), values.behind(setting)))
                .filter(setting -> changing.contains(values.basis(setting)))
                .distinct()
                .toList();
    }
}
