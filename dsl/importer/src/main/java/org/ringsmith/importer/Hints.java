package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Remark;
import org.ringsmith.importer.c.Struct;

/** Guesses which word the untied masks belong to. A guess is only ever printed, as an option for the user to confirm. */
final class Hints {
    private static final int NEAR_LINES = 12;
    private static final int NAMED_MEMBER = 3;
    private static final Set<String> USUAL_HOLDERS = Set.of("flags", "flag", "ctrl", "control", "hdr", "header");

    /** A word that could take masks. */
    private record Candidate(Draft draft, String path, Word word, List<String> structParts, List<String> wordParts) {
        String target() {
            return draft.cName() + "." + path;
        }
    }

    /** A word with the strength of the evidence for its struct, and for it among that struct's words. */
    private record Guess(Candidate candidate, int structScore, int wordScore) {
        int score() {
            return structScore + wordScore;
        }
    }

    private final List<Candidate> candidates = new ArrayList<>();
    private final Set<String> suggested = new HashSet<>();
    private final List<Mask> allMasks;

    Hints(List<Draft> drafts, List<Mask> allMasks) {
        this.allMasks = allMasks;
        Set<String> located = allMasks.stream()
                .map(Mask::owner)
                .filter(Objects::nonNull)
                .map(Struct::name)
                .collect(Collectors.toSet());
        for (Draft draft : drafts) {
            if (located.contains(draft.cName().replaceFirst("_beyond$", ""))) {
                continue;
            }
            draft.words().forEach((path, word) -> {
                if (word.count == 0 && word.fields.isEmpty() && !path.matches("(?i)_*(reserved|rsvd?|resv|pad).*")) {
                    candidates.add(new Candidate(draft, path, word, Names.parts(draft.cName()), Names.parts(path)));
                }
            });
        }
    }

    /** Adds a note for each group of masks, and gives the options. With {@code onlyLikely}, bare words are no guess. */
    List<String> suggest(List<Mask> untied, boolean onlyLikely, List<Remark> notes) {
        List<String> options = new ArrayList<>();
        for (List<Mask> family : families(untied)) {
            List<String> targets = targets(family);
            targets.forEach(target -> suggested.addAll(List.of(target.split(",", -1))));
            for (int from = 0, to = 1; from < family.size(); from = to++) {
                while (to < family.size() && targets.get(to).equals(targets.get(from))) {
                    to++;
                }
                List<Mask> group = family.subList(from, to);
                boolean likely = !targets.get(from).isEmpty();
                if (!likely && onlyLikely) {
                    continue;
                }
                String bare = group.stream().anyMatch(mask -> mask.top() >= Integer.SIZE) ? "le64" : "le32";
                String option = selector(group) + "=" + (likely ? targets.get(from) : bare);
                boolean worthAnOption = likely || !group.stream().allMatch(Mask::flag);
                notes.add(new Remark(
                        group.getFirst().place(),
                        "tied to no word, so kept as constants: " + Mask.names(group)
                                + (worthAnOption ? "; likely --masks " + option : "")));
                if (worthAnOption) {
                    options.add(option);
                }
            }
        }
        return options;
    }

    /** Runs of masks that stand close together and start alike. */
    private static List<List<Mask>> families(List<Mask> masks) {
        List<List<Mask>> families = new ArrayList<>();
        for (Mask mask : masks) {
            if (families.isEmpty() || !continues(families.getLast(), mask)) {
                families.add(new ArrayList<>());
            }
            families.getLast().add(mask);
        }
        return families;
    }

    private static boolean continues(List<Mask> family, Mask mask) {
        Mask last = family.getLast();
        int distance = mask.place().line() - last.place().line();
        int shared = sharedParts(family.getFirst(), mask);
        int usual = family.size() > 1
                ? sharedParts(family.getFirst(), last)
                : Names.parts(last.stem()).size() - 1;
        return distance == 1 ? shared >= 1 : distance <= NEAR_LINES && shared >= Math.max(1, Math.min(usual, 3));
    }

    private static int sharedParts(Mask a, Mask b) {
        return (int) Names.commonPrefix(List.of(a.stem(), b.stem()))
                .chars()
                .filter(c -> c == '_')
                .count();
    }

    /** For each mask a word, or empty. One with no evidence of its own goes with its neighbour. */
    private List<String> targets(List<Mask> family) {
        int top = family.stream().mapToInt(Mask::top).max().orElse(0);
        List<@Nullable Guess> guesses = new ArrayList<>();
        family.forEach(mask -> guesses.add(guess(mask, top, family.size())));
        List<String> targets = new ArrayList<>();
        Guess neighbour = null;
        for (Guess guess : guesses) {
            neighbour = neighbour == null && isTelling(guess) ? guess : neighbour;
        }
        for (int i = 0; i < family.size(); i++) {
            Guess guess = guesses.get(i);
            boolean follows = neighbour != null
                    && !isTelling(guess)
                    && fits(neighbour.candidate(), family.get(i).top())
                    && (guess == null || guess.structScore() <= neighbour.structScore());
            neighbour = follows ? neighbour : guess;
            targets.add(neighbour == null ? "" : withSiblings(neighbour.candidate(), family.get(i)));
        }
        return targets;
    }

    /** Several structs may start with the same word: {@code ACME_SQE_HDR_} is for {@code hdr} of every kind of SQE. */
    private String withSiblings(Candidate best, Mask mask) {
        List<String> parts = Names.parts(mask.stem());
        if (parts.containsAll(best.structParts()) || !parts.containsAll(best.wordParts()) || follows(mask, best)) {
            return best.target();
        }
        List<String> matched =
                best.structParts().stream().filter(parts::contains).toList();
        return candidates.stream()
                .filter(other -> other.path().equals(best.path()) && other.word().wordSize == best.word().wordSize)
                .filter(other -> other.structParts().containsAll(matched))
                .map(Candidate::target)
                .collect(Collectors.joining(","));
    }

    private static boolean isTelling(@Nullable Guess guess) {
        return guess != null && guess.wordScore() >= NAMED_MEMBER;
    }

    private static boolean fits(Candidate candidate, int bit) {
        return bit < 8 * candidate.word().wordSize;
    }

    private @Nullable Guess guess(Mask mask, int familyTop, int familySize) {
        List<String> parts = Names.parts(mask.stem());
        Guess best = null;
        for (Candidate candidate : candidates) {
            int structScore = fits(candidate, mask.top()) ? structScore(candidate, mask, parts) : 0;
            if (structScore > 0) {
                Guess guess = new Guess(candidate, structScore, wordScore(candidate, mask, parts, familyTop));
                // Among the members above a macro that stands within a struct, the last is meant.
                boolean better = best == null
                        || guess.score() > best.score()
                        || (guess.score() == best.score() && follows(mask, candidate));
                boolean named = parts.containsAll(withoutVendor(candidate, parts));
                boolean credible = isTelling(guess)
                        || (named && (guess.wordScore() > 0 || !mask.flag()))
                        || (familySize > 1
                                && !mask.flag()
                                && fits(candidate, familyTop)
                                && !suggested.contains(candidate.target()));
                best = better && credible ? guess : best;
            }
        }
        return best;
    }

    private static boolean follows(Mask mask, Candidate candidate) {
        int line = mask.place().line();
        return mask.place().file().equals(candidate.draft().place().file())
                && line > candidate.word().place.line()
                && line < candidate.draft().lastLine();
    }

    private static int structScore(Candidate candidate, Mask mask, List<String> parts) {
        if (follows(mask, candidate)) {
            return 100;
        }
        List<String> own = withoutVendor(candidate, parts);
        int present = (int) own.stream().filter(parts::contains).count();
        int line = mask.place().line();
        int distance = Math.min(
                Math.abs(line - candidate.draft().place().line()),
                Math.abs(line - candidate.draft().lastLine()));
        int score = 4 * present - 2 * (own.size() - present) + (distance <= NEAR_LINES ? 1 : 0);
        return present > 0 ? score : distance <= NEAR_LINES && !mask.flag() ? 1 : 0;
    }

    /** The first of several parts of a struct's name is the vendor's, which all names share. */
    private static List<String> withoutVendor(Candidate candidate, List<String> maskParts) {
        List<String> own = candidate.structParts();
        return own.size() > 1 && own.getFirst().equals(maskParts.getFirst()) ? own.subList(1, own.size()) : own;
    }

    private static int wordScore(Candidate candidate, Mask mask, List<String> parts, int familyTop) {
        if (follows(mask, candidate)) {
            return NAMED_MEMBER;
        }
        List<String> rest = new ArrayList<>(parts);
        rest.removeAll(candidate.structParts());
        Set<String> mentioned =
                new HashSet<>(List.of(Names.lower(candidate.word().doc).split("\\W+", -1)));
        if (!rest.isEmpty() && mentioned.contains(String.join("_", rest))) {
            return NAMED_MEMBER + 2;
        }
        List<String> own = candidate.wordParts();
        boolean wholeWord = own.size() == 1 && rest.equals(own) && mask.low() > 0;
        // Words are often named after their fields, cut short: `op_own`.
        boolean listed = own.size() > 1
                && rest.size() == 1
                && own.stream()
                        .anyMatch(part -> part.length() > 2 && rest.getFirst().startsWith(part));
        if (listed || (!wholeWord && (rest.containsAll(own) || (!rest.isEmpty() && own.containsAll(rest))))) {
            return NAMED_MEMBER + (fits(candidate, familyTop) ? 1 : 0);
        }
        boolean usual = own.stream().anyMatch(USUAL_HOLDERS::contains);
        return usual ? (fits(candidate, familyTop) ? 2 : 1) : 0;
    }

    /** A prefix if it picks just these masks, else their range. */
    private String selector(List<Mask> group) {
        String prefix = Names.commonPrefix(group.stream().map(Mask::stem).toList());
        for (String start : List.of(prefix, group.getFirst().name())) {
            if (!start.isEmpty()
                    && allMasks.stream()
                            .filter(mask -> mask.startsWith(start))
                            .toList()
                            .equals(group)) {
                return start;
            }
        }
        return group.getFirst().name() + ".." + group.getLast().name();
    }
}
