package org.ringsmith.dsl.finding;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The candidate that the fewest edits lead to, if they are few for the name's length. Case is ignored. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        String wanted = name.toLowerCase(Locale.ROOT);
        String best = null;
        int bestDistance = Math.min(3, (name.length() + 1) / 3) + 1;
        for (String candidate : candidates) {
            if (!candidate.equals(name) && Math.abs(candidate.length() - name.length()) < bestDistance) {
                int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT), bestDistance);
                if (distance < bestDistance) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The nearest candidate as a question, or else the other advice. */
    public static String hint(String name, Collection<String> candidates, String otherwise) {
        return nearest(name, candidates)
                .map(near -> "did you mean '" + near + "'?")
                .orElse(otherwise);
    }

    /** Counts insertions, deletions, changes and swaps of neighbours, but no further than the bound. */
    private static int distance(String a, String b, int bound) {
        int same = 0;
        while (same < a.length() && same < b.length() && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        String x = a.substring(same);
        String y = b.substring(same);
        if (x.isEmpty() || y.isEmpty() || bound <= 1) {
            return Math.min(bound, x.length() + y.length());
        }
        int rest = distance(x.substring(1), y.substring(1), bound - 1);
        rest = Math.min(rest, distance(x.substring(1), y, bound - 1));
        rest = Math.min(rest, distance(x, y.substring(1), bound - 1));
        if (x.length() > 1 && y.length() > 1 && x.charAt(0) == y.charAt(1) && x.charAt(1) == y.charAt(0)) {
            rest = Math.min(rest, distance(x.substring(2), y.substring(2), bound - 1));
        }
        return rest + 1;
    }
}
