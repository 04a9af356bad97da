package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.mask.Gap;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Place;

/** Finds the masks whose names say their word, as {@code ACME_CQE_HDR_OWNER} says {@code hdr} of {@code struct acme_cqe}. */
final class NameClaims {
    /** {@code prefixLength} is that of the struct's and the member's names in the mask's. */
    record Claim(Mask mask, Word word, int prefixLength) {}

    private static final Pattern QUANTITY = Pattern.compile(
            "(?i)(.*_)?(len|length|size|count|cnt|addr|address|index|idx|id|offset|key|tag|vlan|seq|csum|checksum|crc|hash|timestamp)");

    private static final Pattern LIMIT = Pattern.compile("(?i)(.*_)?(max|min)(_.*)?");

    private final Map<String, List<Word>> words = new HashMap<>();
    /** The bits of the widest other word of its struct whose name ends in its own. */
    private final Map<Word, Integer> namesakes = new HashMap<>();

    private NameClaims(List<Draft> drafts) {
        for (Draft draft : drafts) {
            Map<String, Word> own = draft.words();
            own.forEach((path, word) -> {
                Word namesake = path.contains("_") ? own.get(path.substring(path.lastIndexOf('_') + 1)) : null;
                if (namesake != null) {
                    namesakes.merge(namesake, 8 * word.wordSize, Math::max);
                }
                if (word.count == 0 && word.fields.isEmpty()) {
                    String name = draft.cName().replaceFirst("_t$", "") + "_" + path.replace('.', '_');
                    words.computeIfAbsent(Identifiers.lower(name), key -> new ArrayList<>())
                            .add(word);
                }
            });
        }
    }

    /** Without those that anything else in the header speaks against. */
    static List<Claim> of(List<Draft> drafts, List<Struct> structs, List<Mask> masks, BiConsumer<Place, String> notes) {
        NameClaims names = new NameClaims(drafts);
        List<Claim> claims = new ArrayList<>();
        Set<Struct> withOtherMasks = new HashSet<>();
        for (Mask mask : masks) {
            names.claim(mask)
                    .ifPresentOrElse(
                            claims::add,
                            () -> Gap.of(structs, mask).ifPresent(gap -> withOtherMasks.add(gap.struct())));
        }
        Map<Word, List<Mask>> byWord = claims.stream()
                .collect(Collectors.groupingBy(Claim::word, Collectors.mapping(Claim::mask, Collectors.toList())));
        List<Claim> upheld = new ArrayList<>();
        for (Claim claim : claims) {
            boolean elsewhere = Gap.of(structs, claim.mask())
                    .filter(gap -> !agrees(gap, claim.word(), withOtherMasks.contains(gap.struct())))
                    .isPresent();
            String objection = elsewhere
                    ? "it stands under another member"
                    : names.objection(claim.word(), byWord.getOrDefault(claim.word(), List.of()));
            if (objection.isEmpty()) {
                upheld.add(claim);
            } else {
                notes.accept(
                        claim.mask().place(),
                        "%s is not tied to %s by its name, as %s"
                                .formatted(claim.mask().name(), claim.word().name, objection));
            }
        }
        return upheld;
    }

    /** The longest match counts. */
    private Optional<Claim> claim(Mask mask) {
        String stem = Identifiers.lower(mask.stem());
        for (int end = stem.length(); end > 0; end = stem.lastIndexOf('_', end - 1)) {
            List<Word> named = words.getOrDefault(stem.substring(0, end), List.of());
            if (named.size() == 1) {
                boolean value =
                        mask.flag() && LIMIT.matcher(stem.substring(end)).matches();
                return value ? Optional.empty() : Optional.of(new Claim(mask, named.getFirst(), end + 1));
            }
        }
        return Optional.empty();
    }

    /** Under another member, a name counts only if naming their words is the habit of all the struct's masks. */
    private static boolean agrees(Gap gap, Word word, boolean otherMasks) {
        Struct.Member above = gap.above();
        Struct.Member below = gap.below();
        return above == null
                || above.place().equals(word.place)
                || (!otherMasks && (below == null || below.place().equals(word.place)));
    }

    /** Masks that overlap are no objection, since that is the fault which {@code check} is to find. */
    private String objection(Word word, List<Mask> masks) {
        if (masks.stream().allMatch(mask -> mask.high() == mask.low())
                && QUANTITY.matcher(word.name).matches()) {
            return "a lone bit may say something about that number from another word";
        }
        int namesakeBits = namesakes.getOrDefault(word, 0);
        return masks.stream().anyMatch(mask -> mask.top() >= 8 * word.wordSize && mask.top() < namesakeBits)
                ? "some masks of that name fit only a wider member that ends in it"
                : "";
    }
}
