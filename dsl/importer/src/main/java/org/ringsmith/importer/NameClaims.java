package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.mask.Gap;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.source.Identifiers;

/** Finds the masks whose names say their word, as {@code ACME_CQE_HDR_OWNER} says {@code hdr} of {@code struct acme_cqe}. */
final class NameClaims {
    /** {@code prefixLength} is that of the struct's and the member's names in the mask's. */
    record Claim(Mask mask, Word word, int prefixLength) {}

    /** A lone bit that is named after such a member says something about it, from another word. */
    private static final Pattern QUANTITY = Pattern.compile(
            "(?i)(.*_)?(len|length|size|count|cnt|addr|address|index|idx|id|offset|key|tag|vlan|seq|csum|checksum|crc|hash|timestamp)");

    private static final Pattern LIMIT = Pattern.compile("(?i)(.*_)?(max|min)(_.*)?");

    private final Map<String, List<Word>> words = new HashMap<>();
    private final Set<Word> withNamesakes = new HashSet<>();

    private NameClaims(List<Draft> drafts) {
        for (Draft draft : drafts) {
            Map<String, Word> own = draft.words();
            Set<String> endings = own.keySet().stream()
                    .filter(path -> path.contains("_"))
                    .map(path -> path.replaceFirst(".*_", ""))
                    .collect(Collectors.toSet());
            own.forEach((path, word) -> {
                if (endings.contains(path)) {
                    withNamesakes.add(word);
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
    static List<Claim> of(List<Draft> drafts, List<Struct> structs, List<Mask> masks) {
        NameClaims names = new NameClaims(drafts);
        List<Claim> claims = new ArrayList<>();
        Set<Struct> withOtherMasks = new HashSet<>();
        for (Mask mask : masks) {
            names.claim(mask)
                    .ifPresentOrElse(
                            claims::add,
                            () -> Gap.of(structs, mask).ifPresent(gap -> withOtherMasks.add(gap.struct())));
        }
        return claims.stream()
                .filter(claim -> Gap.of(structs, claim.mask())
                        .map(gap -> agrees(gap, claim.word(), withOtherMasks.contains(gap.struct())))
                        .orElse(true))
                .collect(Collectors.groupingBy(Claim::word, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(names::areCredible)
                .flatMap(List::stream)
                .toList();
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

    /** Masks named after {@code flags} that cannot all lie in it are rather for {@code length_flags} too than faulty. */
    private boolean areCredible(List<Claim> claims) {
        Word word = claims.getFirst().word();
        List<Mask> masks = claims.stream().map(Claim::mask).toList();
        boolean canShare = masks.stream()
                .allMatch(mask -> mask.top() < 8 * word.wordSize
                        && masks.stream().filter(mask::overlaps).count() == 1);
        boolean aboutIt =
                QUANTITY.matcher(word.name).matches() && masks.stream().allMatch(mask -> mask.high() == mask.low());
        return !aboutIt && (canShare || !withNamesakes.contains(word));
    }
}
