package org.ringsmith.importer;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ringsmith.importer.c.Constant;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.source.Identifiers;

/** Makes fields of the masks that an option or their own names tie to a word. */
final class Ties {
    private static final Pattern OPTION = Pattern.compile("(\\w+)(?:\\.\\.(\\w+))?=(.+)");
    private static final Pattern TARGET = Pattern.compile("(\\w+)\\.([\\w.]+)(?:\\[(\\d{1,6})\\])?");
    private static final Pattern BARE_WORD = Pattern.compile("(le|be)(16|32|64)|u8");
    private static final int LONGEST_ARRAY_TO_SPELL_OUT = 1024;

    /** Some masks, what to cut from their names, and the words that get them. */
    private record Rule(String option, List<Mask> masks, int prefixLength, int priority, String targets) {}

    private final Drafts drafts;
    private final Map<String, Struct> structsByName;
    private final List<Struct> structs;
    private final Set<String> enumMembers;
    private final List<Mask> masks;
    private final Set<String> tied = new HashSet<>();

    Ties(Drafts drafts, Header header, List<Mask> masks) {
        this.drafts = drafts;
        this.structs = header.structs();
        this.structsByName = header.structsByName();
        this.enumMembers = header.enums().stream()
                .flatMap(enumeration -> enumeration.members().stream())
                .map(Constant::name)
                .collect(Collectors.toSet());
        this.masks = masks;
    }

    /** The constants that have become fields. */
    Set<String> consumed() {
        Set<String> names = new HashSet<>();
        masks.stream()
                .filter(mask -> tied.contains(mask.name()))
                .forEach(mask -> mask.sources().stream().map(Constant::name).forEach(names::add));
        return names;
    }

    /** Those that still lack a word. An enum of flags needs none: it is a type of its own, which any word may hold. */
    List<Mask> untied() {
        return masks.stream()
                .filter(mask -> mask.owner() == null && !tied.contains(mask.name()))
                .filter(mask -> !(mask.flag() && enumMembers.contains(mask.name())))
                .toList();
    }

    /** With {@code draftOwners}, a struct that has locations gets a layout even if it has none yet. */
    void tie(List<String> options, boolean draftOwners) throws ImportException {
        byOptions(options);
        NameClaims.of(drafts.all(), structs, untied(), drafts::note)
                .forEach(claim -> tie(claim.mask(), claim.word(), claim.prefixLength()));
        byLocations(draftOwners);
    }

    /** A range wins over a prefix, and a longer prefix over a shorter. */
    private void byOptions(List<String> options) throws ImportException {
        List<Rule> rules = new ArrayList<>();
        for (String option : options.stream().distinct().toList()) {
            rules.add(rule(option));
        }
        rules.sort(Comparator.comparingInt(Rule::priority).reversed());
        Map<String, Integer> priorities = new HashMap<>();
        for (Rule rule : rules) {
            List<Mask> won = rule.masks().stream()
                    .filter(mask -> priorities.computeIfAbsent(mask.name(), name -> rule.priority()) == rule.priority())
                    .toList();
            for (String target : rule.targets().split(",", -1)) {
                Word word = word(rule, target.strip());
                won.forEach(mask -> tie(mask, word, rule.prefixLength()));
            }
        }
    }

    private Rule rule(String option) throws ImportException {
        Matcher parts = OPTION.matcher(option);
        if (!parts.matches()) {
            throw refusal(option, "write PREFIX=struct.member, or FIRST..LAST=struct.member");
        }
        String first = parts.group(1);
        List<Mask> inWords = masks.stream().filter(mask -> mask.owner() == null).toList();
        if (parts.group(2) == null) {
            List<Mask> chosen =
                    inWords.stream().filter(mask -> mask.startsWith(first)).toList();
            if (chosen.isEmpty()) {
                throw refusal(option, "no mask's name starts with " + first);
            }
            boolean wholeParts = chosen.stream().allMatch(mask -> mask.stem().startsWith(first));
            return new Rule(
                    option,
                    chosen,
                    wholeParts ? first.length() : sharedLength(chosen, parts.group(3)),
                    first.length(),
                    parts.group(3));
        }
        int from = indexOf(inWords, first, option);
        int to = indexOf(inWords, parts.group(2), option);
        if (from > to) {
            throw refusal(option, first + " comes after " + parts.group(2));
        }
        List<Mask> chosen = inWords.subList(from, to + 1);
        return new Rule(option, chosen, sharedLength(chosen, parts.group(3)), Integer.MAX_VALUE, parts.group(3));
    }

    /** Cuts no more than the struct's name where that comes first, so that a few similar fields keep whole names. */
    private static int sharedLength(List<Mask> chosen, String target) {
        String struct = Identifiers.lower(target.replaceFirst("\\..*", "")) + "_";
        boolean named =
                chosen.stream().allMatch(mask -> Identifiers.lower(mask.stem()).startsWith(struct));
        return named
                ? struct.length()
                : Identifiers.commonPrefix(chosen.stream().map(Mask::stem).toList())
                        .length();
    }

    private static int indexOf(List<Mask> masks, String name, String option) throws ImportException {
        return IntStream.concat(
                        IntStream.range(0, masks.size())
                                .filter(i -> masks.get(i).sources().stream()
                                        .anyMatch(source -> source.name().equals(name))),
                        IntStream.range(0, masks.size())
                                .filter(i -> masks.get(i).stem().equals(name)))
                .findFirst()
                .orElseThrow(() -> refusal(option, name + " is no mask of this header"));
    }

    private Word word(Rule rule, String target) throws ImportException {
        if (BARE_WORD.matcher(target).matches()) {
            return bareWord(rule, target);
        }
        Matcher parts = TARGET.matcher(target);
        if (!parts.matches()) {
            throw refusal(rule.option(), "`" + target + "` is neither struct.member nor a word's type, such as le64");
        }
        Struct struct = structsByName.get(parts.group(1));
        Draft draft = (struct != null
                        ? drafts.of(struct, struct.name())
                        : drafts.all().stream()
                                .filter(other -> other.cName().equals(parts.group(1)))
                                .findFirst())
                .orElseThrow(() -> refusal(rule.option(), "no struct " + parts.group(1) + " could be imported"));
        Map<String, Word> words = draft.words();
        Word word = words.get(parts.group(2));
        if (word == null) {
            throw refusal(
                    rule.option(),
                    "%s has no word %s; it has %s"
                            .formatted(draft.cName(), parts.group(2), String.join(", ", words.keySet())));
        }
        int index = parts.group(3) == null ? -1 : Integer.parseInt(parts.group(3));
        if (word.count == 0 && index < 0) {
            return word;
        }
        if (index < 0 || index >= word.count || word.count > LONGEST_ARRAY_TO_SPELL_OUT) {
            throw refusal(
                    rule.option(),
                    word.count == 0
                            ? word.name + " is no array"
                            : "%s has %d elements; name one, as in %s[0], of an array of at most %d"
                                    .formatted(word.name, word.count, word.name, LONGEST_ARRAY_TO_SPELL_OUT));
        }
        return word.element(index, draft.names());
    }

    private Word bareWord(Rule rule, String type) {
        Mask first = rule.masks().getFirst();
        String prefix = first.stem()
                .substring(0, Math.min(rule.prefixLength(), first.stem().length()));
        Word word = new Word(
                "word",
                0,
                Integer.parseInt(type.replaceAll("\\D", "")) / 8,
                type.startsWith("be") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                first.place(),
                "");
        String name = Identifiers.lower(prefix.isEmpty() ? first.stem() : prefix.replaceFirst("_+$", ""));
        drafts.empty(name, word.byteSize(), first.place()).members().add(word);
        return word;
    }

    private void byLocations(boolean draftOwners) {
        Map<Struct, List<Mask>> byOwner = new LinkedHashMap<>();
        for (Mask mask : masks) {
            if (mask.owner() != null) {
                byOwner.computeIfAbsent(mask.owner(), owner -> new ArrayList<>())
                        .add(mask);
                tied.add(mask.name());
            }
        }
        byOwner.forEach((owner, own) -> {
            var draft = draftOwners ? drafts.of(owner, owner.name()) : drafts.existing(owner);
            if (draft.isPresent()) {
                locate(draft.get(), own);
            } else if (draftOwners) {
                own.forEach(mask -> drafts.note(mask.place(), "left out " + mask.name() + " with " + owner.title()));
            }
        });
    }

    /** Drivers also locate what follows a struct in its slot. That gets a layout of its own, and the struct its size. */
    private void locate(Draft draft, List<Mask> own) {
        int prefixLength =
                Identifiers.commonPrefix(own.stream().map(Mask::stem).toList()).length();
        List<Mask> beyond = own.stream()
                .filter(mask -> Math.min(mask.high(), mask.low()) >= 8 * draft.byteSize())
                .toList();
        own.stream()
                .filter(mask -> mask.top() >= 8 * draft.byteSize() && !beyond.contains(mask))
                .forEach(mask -> drafts.note(
                        mask.place(),
                        "%s starts within the %d bytes of %s but ends past them, which `check` reports as a wrong size"
                                .formatted(mask.name(), draft.byteSize(), draft.cName())));
        Locations.add(draft, own.stream().filter(mask -> !beyond.contains(mask)).toList(), prefixLength);
        if (!beyond.isEmpty()) {
            int top = beyond.stream().mapToInt(Mask::top).max().orElseThrow();
            Draft rest = drafts.empty(
                    draft.cName() + "_beyond",
                    4L * (top / 32 + 1),
                    beyond.getFirst().place());
            Locations.add(rest, beyond, prefixLength);
            drafts.note(
                    rest.place(),
                    "past the %d bytes of %s, so put in the layout %s: %s"
                            .formatted(draft.byteSize(), draft.cName(), rest.name(), Mask.names(beyond)));
        }
    }

    private void tie(Mask mask, Word word, int prefixLength) {
        word.fields.add(Word.Bits.of(mask, prefixLength, 0));
        tied.add(mask.name());
    }

    private static ImportException refusal(String option, String problem) {
        return new ImportException("--masks " + option + ": " + problem);
    }
}
