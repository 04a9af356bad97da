package org.ringsmith.importer.mask;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ringsmith.importer.source.Identifiers;

/** Clues from what masks, structs and members are called. */
final class NameClues {
    /** So many fields in a member's name are no accident, whatever the struct is called. */
    private static final int TELLING_FIELDS = 3;

    private final StructNames names;
    private final List<Holder> telling;
    private final List<Clue> clues = new ArrayList<>();

    private NameClues(StructNames names) {
        this.names = names;
        this.telling = holders(names.structs())
                .filter(holder -> holder.memberParts().size() >= TELLING_FIELDS)
                .toList();
    }

    static List<Clue> find(StructNames names, List<Run> runs) {
        NameClues found = new NameClues(names);
        for (Run run : runs) {
            if (run.masks().size() > 1) {
                found.byKindAndMember(run);
                found.bySpelledFields(run);
                found.byOnlyWord(run);
            }
        }
        return found.clues;
    }

    /** {@code ACME_CQE_DW1_} is for {@code dw[1]} of {@code acme_cqe}, if {@code ACME_CQE_DW0_} shows that they count from 0. */
    static List<Clue> ofElements(StructNames names, List<Mask> masks) {
        List<Clue> clues = new ArrayList<>();
        for (String struct : names.structs()) {
            String counted = "";
            for (Holder holder : names.holders(struct)) {
                if (!holder.isElement()) {
                    continue;
                }
                String[] element = holder.member().split("[\\[\\]]", -1);
                String start = String.join("_", names.parts(struct)) + "_" + element[0];
                Pattern name = Pattern.compile("(?i)" + Pattern.quote(start) + "_?" + element[1] + "_.+");
                List<Mask> own = masks.stream()
                        .filter(mask -> mask.stem().regionMatches(true, 0, start, 0, start.length())
                                && name.matcher(mask.stem()).matches())
                        .toList();
                counted = element[1].equals("0") && !own.isEmpty() ? start : counted;
                if (counted.equals(start)) {
                    own.forEach(mask -> clues.add(
                            new Clue(mask, List.of(holder), "the names say the struct, the array and the index")));
                }
            }
        }
        return clues;
    }

    /** {@code ACME_SQE_HDR_} is for {@code hdr} of each {@code acme_..._sqe}, if that lies at the same place in all. */
    private void byKindAndMember(Run run) {
        List<String> prefix = run.prefix();
        for (int cut = prefix.size() - 1; cut > 0; cut--) {
            List<String> kind = prefix.subList(0, cut);
            String member = String.join("_", prefix.subList(cut, prefix.size()));
            List<String> named = names.named(kind);
            List<Holder> words = names.called(member).stream()
                    .filter(holder -> !holder.isElement() && !holder.isReserved())
                    .filter(holder -> named.isEmpty()
                            ? names.parts(holder.struct()).containsAll(kind)
                                    && names.parts(holder.struct()).getLast().equals(kind.getLast())
                            : named.contains(holder.struct()))
                    .toList();
            if (areAlike(words)) {
                add(run.masks(), words, "the names say the kind of struct, and the member");
                return;
            }
        }
    }

    /** A word is often named after its fields: {@code size_flags_type}, {@code valid_to_owner}. */
    private void bySpelledFields(Run run) {
        List<String> prefix = run.prefix();
        List<String> named = names.namedByStart(prefix);
        Map<List<Mask>, List<Holder>> spellers = new LinkedHashMap<>();
        List<List<String>> fields = run.masks().stream()
                .map(mask -> Identifiers.parts(mask.stem()))
                .map(parts -> parts.subList(prefix.size(), parts.size()))
                .toList();
        (named.isEmpty() ? telling.stream() : holders(named)).forEach(holder -> {
            List<Mask> spelled = spelled(run.masks(), fields, holder.memberParts());
            if (spelled.size() >= (named.isEmpty() ? TELLING_FIELDS : 2)) {
                spellers.computeIfAbsent(withThoseBetween(spelled, run), masks -> new ArrayList<>())
                        .add(holder);
            }
        });
        spellers.forEach((masks, words) -> {
            int best = words.stream()
                    .mapToInt(word -> names.likeness(word.struct(), prefix))
                    .max()
                    .orElseThrow();
            List<Holder> likest = words.stream()
                    .filter(word -> names.likeness(word.struct(), prefix) == best)
                    .toList();
            if (areAlike(likest)) {
                add(masks, likest, "the member's name spells these fields");
            }
        });
    }

    /** The masks that have a part of the member's name to themselves, if those parts are in the order of their bits. */
    private static List<Mask> spelled(List<Mask> masks, List<List<String>> fields, List<String> member) {
        if (member.size() < 2) {
            return List.of();
        }
        Map<Integer, Mask> byPart = new TreeMap<>();
        for (boolean whole : List.of(true, false)) {
            for (int i = 0; i < masks.size(); i++) {
                Mask mask = masks.get(i);
                List<String> field = fields.get(i);
                for (int at = 0; at < member.size() && !field.isEmpty() && !byPart.containsValue(mask); at++) {
                    boolean spells = whole
                            ? Collections.indexOfSubList(member.subList(at, member.size()), field) == 0
                            : field.size() == 1 && abbreviates(member.get(at), field.getFirst());
                    if (spells) {
                        byPart.putIfAbsent(at, mask);
                    }
                }
            }
        }
        List<Mask> spelled = List.copyOf(byPart.values());
        return isOrdered(spelled) ? spelled : List.of();
    }

    /** By its start, or by dropping letters: {@code st} for status, {@code flg} for flags. */
    private static boolean abbreviates(String part, String field) {
        if (part.length() < 2 || part.equals("to") || part.charAt(0) != field.charAt(0)) {
            return false;
        }
        int at = 0;
        for (int i = 0; i < part.length() && at >= 0; i++) {
            at = field.indexOf(part.charAt(i), i == 0 ? 0 : at + 1);
        }
        return field.startsWith(part) || (part.length() > 2 && at >= 0);
    }

    private static boolean isOrdered(List<Mask> masks) {
        List<Mask> rising =
                masks.stream().sorted(Comparator.comparingInt(Mask::bottom)).toList();
        return masks.equals(rising) || masks.equals(rising.reversed());
    }

    /** A mask that lies between two of a word's, both in the header and in its bits, is that word's too. */
    private static List<Mask> withThoseBetween(List<Mask> spelled, Run run) {
        List<Mask> inOrder = run.masks().stream().filter(spelled::contains).toList();
        List<Mask> span = run.masks()
                .subList(run.masks().indexOf(inOrder.getFirst()), run.masks().indexOf(inOrder.getLast()) + 1);
        return isOrdered(span) ? span : inOrder;
    }

    private void byOnlyWord(Run run) {
        List<Holder> words = holders(names.named(run.prefix())).toList();
        if (words.size() == 1 && words.getFirst().isWholeStruct()) {
            add(run.masks(), words, "the names say the struct, which is just that word");
        }
    }

    private Stream<Holder> holders(Collection<String> structs) {
        return structs.stream()
                .flatMap(struct -> names.holders(struct).stream())
                .filter(holder -> !holder.isElement() && !holder.isReserved());
    }

    /** The same member at the same place, once in each of some structs. */
    private static boolean areAlike(List<Holder> words) {
        return words.stream()
                                .map(word -> List.of(word.member(), word.byteOffset(), word.bits()))
                                .distinct()
                                .count()
                        == 1
                && words.stream().map(Holder::struct).distinct().count() == words.size();
    }

    private void add(List<Mask> masks, List<Holder> words, String reason) {
        masks.forEach(mask -> clues.add(new Clue(mask, words, reason)));
    }
}
