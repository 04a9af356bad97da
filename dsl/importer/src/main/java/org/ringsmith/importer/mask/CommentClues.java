package org.ringsmith.importer.mask;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.importer.source.Identifiers;

/** Clues from the comments on members and above masks. */
final class CommentClues {
    private static final Set<String> FILLERS = Set.of(
            "bit",
            "bits",
            "field",
            "fields",
            "mask",
            "masks",
            "definition",
            "definitions",
            "for",
            "of",
            "in",
            "the",
            "struct",
            "member",
            "layout");
    private static final int LONGEST_HEADING = 10;

    private final StructNames names;
    private final List<Clue> clues = new ArrayList<>();

    private CommentClues(StructNames names) {
        this.names = names;
    }

    static List<Clue> find(StructNames names, List<Run> runs) {
        CommentClues found = new CommentClues(names);
        for (Run run : runs) {
            List<Mask> masks = run.masks();
            masks.forEach(found::byListedBits);
            for (int from = 0, to = 1; from < masks.size(); from = to++) {
                while (to < masks.size() && masks.get(to).doc().isEmpty() && adjoin(masks.get(to - 1), masks.get(to))) {
                    to++;
                }
                found.byHeading(masks.subList(from, to));
            }
        }
        return found.clues;
    }

    private static boolean adjoin(Mask first, Mask second) {
        return second.place().line() - first.place().line() <= first.sources().size();
    }

    /** The mask names a struct, and a member's comment has {@code 3:0 kind} or {@code [7] owner}. */
    private void byListedBits(Mask mask) {
        List<String> parts = Identifiers.parts(mask.stem());
        for (int cut = parts.size() - 1; cut > 0; cut--) {
            String field = Pattern.quote(String.join("_", parts.subList(cut, parts.size())));
            String bits = mask.high() == mask.low()
                    ? "" + mask.low()
                    : "(%1$d ?[:-] ?%2$d|%2$d ?[:-] ?%1$d)".formatted(mask.high(), mask.low());
            List<Holder> words = names.named(parts.subList(0, cut)).stream()
                    .flatMap(struct -> names.holders(struct).stream())
                    .filter(holder -> !holder.isElement() && !holder.doc().isEmpty())
                    .filter(holder -> Pattern.compile(
                                    "(?i)(?<![\\w:-])%1$s[\\] :=-]+%2$s\\b|\\b%2$s ?\\[%1$s\\]".formatted(bits, field))
                            .matcher(holder.doc())
                            .find())
                    .toList();
            if (words.size() == 1) {
                clues.add(new Clue(mask, words, "the member's comment lists these fields with their bits"));
                return;
            }
        }
    }

    /** A comment such as {@code open_ring word0} names a member, and says nothing else but which struct's. */
    private void byHeading(List<Mask> masks) {
        String heading = masks.getFirst().doc();
        List<String> words = Stream.of(Identifiers.lower(heading).split("\\W+"))
                .filter(word -> !word.isEmpty() && !FILLERS.contains(word))
                .toList();
        boolean numbered = words.size() == 1 && words.getFirst().matches(".*\\d");
        if ((words.size() < 2 && !numbered) || words.size() > LONGEST_HEADING) {
            return;
        }
        // A lone `dw1` leaves it to the masks' names to say the struct.
        List<String> structs =
                names.namedByStart(Identifiers.parts(masks.getFirst().stem()));
        List<Holder> named = words.stream()
                .distinct()
                .flatMap(word -> names.called(word).stream())
                .filter(holder -> !holder.isReserved() && (!numbered || structs.contains(holder.struct())))
                .filter(holder -> isNamedBy(words, holder) && !isOneField(masks, holder))
                .toList();
        if (named.size() == 1) {
            masks.forEach(mask -> clues.add(
                    new Clue(mask, named, "the comment \"" + heading.replace('\n', ' ') + "\" names that member")));
        }
    }

    private static boolean isNamedBy(List<String> words, Holder holder) {
        List<String> rest = new ArrayList<>(words);
        if (!rest.remove(holder.member())) {
            return false;
        }
        List<String> struct = Identifiers.parts(holder.struct());
        return rest.stream().allMatch(word -> joins(struct, word.replace("_", "")));
    }

    /** Whether some parts that follow each other make this word. */
    private static boolean joins(List<String> parts, String word) {
        return IntStream.range(0, parts.size())
                .anyMatch(from -> IntStream.rangeClosed(from + 1, parts.size())
                        .anyMatch(to -> String.join("", parts.subList(from, to)).equals(word)));
    }

    /** The comment may just describe the first mask, which happens to be called like a member. */
    private static boolean isOneField(List<Mask> masks, Holder holder) {
        String last = Identifiers.lower(masks.getFirst().stem()).replaceFirst(".*_", "");
        return !holder.member().matches(".*\\d")
                && (masks.size() == 1 || holder.member().startsWith(last) || last.startsWith(holder.member()));
    }
}
