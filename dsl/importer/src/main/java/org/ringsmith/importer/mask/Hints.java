package org.ringsmith.importer.mask;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Remark;

/**
 * Says which word the untied masks are for, where the header shows it. A hint is only ever printed, as an option for
 * the user to confirm. Where clues disagree or are missing, it lists the words that could hold the masks.
 */
public final class Hints {
    private static final int MOST_WORDS_LISTED = 8;

    private final List<Mask> all;
    private final List<Run> runs;
    private final NavigableMap<Integer, List<Holder>> byLine;
    private final StructNames names;
    private final Map<Mask, List<Clue>> clues;

    /** The masks are in the header's order, and count within words. */
    public Hints(Header header, List<Holder> holders, List<Mask> all, List<Mask> untied) {
        this.all = all;
        this.byLine = holders.stream()
                .filter(holder -> holder.place().file().equals(header.file()))
                .collect(Collectors.groupingBy(holder -> holder.place().line(), TreeMap::new, Collectors.toList()));
        this.names = new StructNames(holders);
        this.runs = Run.of(untied);
        Set<Mask> open = new HashSet<>(untied);
        this.clues = Stream.of(
                        PlaceClues.find(header, holders, all),
                        CommentClues.find(names, runs),
                        NameClues.ofElements(names, untied),
                        NameClues.find(names, runs))
                .flatMap(List::stream)
                .filter(clue -> open.contains(clue.mask()))
                .collect(Collectors.groupingBy(Clue::mask, LinkedHashMap::new, Collectors.toList()));
    }

    public List<Hint> hints() {
        Map<Mask, Clue> settled = settled();
        List<Hint> hints = new ArrayList<>();
        for (int from = 0, to = 1; from < all.size(); from = to++) {
            Clue first = settled.get(all.get(from));
            if (first == null) {
                continue;
            }
            Set<String> reasons = new LinkedHashSet<>(List.of(first.reason()));
            for (; to < all.size(); to++) {
                Clue next = settled.get(all.get(to));
                if (next == null || !next.holders().equals(first.holders())) {
                    break;
                }
                reasons.add(next.reason());
            }
            List<Mask> masks = all.subList(from, to);
            String targets = first.holders().stream().map(Holder::target).collect(Collectors.joining(","));
            hints.add(new Hint(masks, first.holders(), selector(masks) + "=" + targets, String.join("; ", reasons)));
        }
        return hints;
    }

    /** One clue for each mask whose clues agree, unless its word is also claimed by masks that it cannot share it with. */
    private Map<Mask, Clue> settled() {
        Map<Mask, Clue> settled = new HashMap<>();
        Map<Holder, List<Mask>> claims = new HashMap<>();
        clues.forEach((mask, own) -> {
            List<Holder> agreed = new ArrayList<>(own.getFirst().holders());
            own.forEach(clue -> agreed.retainAll(clue.holders()));
            if (!agreed.isEmpty()) {
                settled.put(mask, new Clue(mask, agreed, own.getFirst().reason()));
                agreed.forEach(holder ->
                        claims.computeIfAbsent(holder, key -> new ArrayList<>()).add(mask));
            }
        });
        claims.forEach((holder, masks) -> {
            List<Mask> fields = masks.stream()
                    .filter(mask -> masks.stream().noneMatch(mask::isValueOf))
                    .toList();
            boolean sound = fields.stream()
                    .allMatch(mask -> holder.fits(mask)
                            && fields.stream().filter(mask::overlaps).count() == 1);
            masks.stream().filter(mask -> !sound || !fields.contains(mask)).forEach(settled::remove);
        });
        return settled;
    }

    /** A prefix if it picks just these masks, else their range. */
    private String selector(List<Mask> group) {
        String prefix = Identifiers.commonPrefix(group.stream().map(Mask::stem).toList());
        for (String start : List.of(prefix, group.getFirst().name())) {
            if (!start.isEmpty()
                    && all.stream()
                            .filter(mask -> mask.startsWith(start))
                            .toList()
                            .equals(group)) {
                return start;
            }
        }
        return group.getFirst().name() + ".." + group.getLast().name();
    }

    /** One for each hint, and one for each run of other masks; with {@code onlyRelated}, if any word could hold it. */
    public List<Remark> notes(List<Hint> hints, boolean onlyRelated) {
        List<Remark> notes = new ArrayList<>();
        Set<Mask> hinted = new HashSet<>();
        for (Hint hint : hints) {
            hinted.addAll(hint.masks());
            notes.add(note(hint.masks(), "; likely --masks " + hint.option() + " (" + hint.reason() + ")"));
        }
        for (Run run : runs) {
            List<Mask> rest =
                    run.masks().stream().filter(mask -> !hinted.contains(mask)).toList();
            List<String> words = rest.isEmpty() ? List.of() : possibleWords(rest, run.prefix(), !onlyRelated);
            if (!rest.isEmpty() && !(onlyRelated && words.isEmpty())) {
                boolean again =
                        run.startsAgain() && rest.getFirst().equals(run.masks().getFirst());
                notes.add(note(rest, (again ? "; the bits start again here" : "") + list(words)));
            }
        }
        return notes;
    }

    private static Remark note(List<Mask> masks, String advice) {
        return new Remark(
                masks.getFirst().place(), "tied to no word, so kept as constants: " + Mask.names(masks) + advice);
    }

    private static String list(List<String> words) {
        int more = words.size() - MOST_WORDS_LISTED;
        return words.isEmpty()
                ? ""
                : "; words that could hold them: "
                        + words.stream().limit(MOST_WORDS_LISTED).collect(Collectors.joining(", "))
                        + (more > 0 ? " and " + more + " more" : "");
    }

    /** Those with a clue, then those of the struct that is named, else of those named most alike or near; else all, if few. */
    private List<String> possibleWords(List<Mask> masks, List<String> prefix, boolean orAll) {
        Stream<Holder> clued = masks.stream()
                .flatMap(mask -> clues.getOrDefault(mask, List.of()).stream())
                .flatMap(clue -> clue.holders().stream());
        List<String> named =
                names.namedByStart(Identifiers.parts(masks.getFirst().stem()));
        boolean certain = fitting(holders(named), masks).findAny().isPresent()
                && names.named(prefix).equals(named);
        Stream<Holder> others =
                certain ? Stream.empty() : Stream.concat(holders(names.likest(prefix)), holders(near(masks)));
        List<String> related = fitting(Stream.of(clued, holders(named), others).flatMap(holders -> holders), masks)
                .toList();
        if (!related.isEmpty() || !orAll) {
            return related;
        }
        List<String> any = fitting(holders(names.structs()), masks)
                .limit(MOST_WORDS_LISTED + 1)
                .toList();
        return any.size() <= MOST_WORDS_LISTED ? any : List.of();
    }

    /** The structs with a word some lines from the masks, the nearest first. */
    private List<String> near(List<Mask> masks) {
        int first = masks.getFirst().place().line();
        int last = masks.getLast().place().line();
        return byLine.subMap(first - Run.NEAR_LINES, true, last + Run.NEAR_LINES, true).entrySet().stream()
                .sorted(Comparator.comparingInt(line -> Math.max(first - line.getKey(), line.getKey() - last)))
                .flatMap(line -> line.getValue().stream())
                .map(Holder::struct)
                .distinct()
                .toList();
    }

    private Stream<Holder> holders(Collection<String> structs) {
        return structs.stream().flatMap(struct -> names.holders(struct).stream());
    }

    private static Stream<String> fitting(Stream<Holder> holders, List<Mask> masks) {
        return holders.filter(holder -> !holder.isReserved() && masks.stream().allMatch(holder::fits))
                .map(Holder::target)
                .distinct();
    }
}
