package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.mask.Hint;
import org.ringsmith.importer.mask.Hints;
import org.ringsmith.importer.mask.Holder;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.source.Remark;

/** Offers hints for an import's untied masks, and keeps those that pass {@code check} when they are followed. */
final class HintTrials {
    private static final int LONGEST_ARRAY_TO_LIST = 16;

    private final Header header;
    private final ImportOptions options;
    private final BitNotation notation;
    private final List<Mask> masks;

    HintTrials(Header header, ImportOptions options, BitNotation notation, List<Mask> masks) {
        this.header = header;
        this.options = options;
        this.notation = notation;
        this.masks = masks;
    }

    /** Adds a note for each group of masks, and gives the options. */
    List<String> suggest(Drafts drafts, List<Mask> untied, List<Remark> notes) {
        Hints hints = new Hints(
                header,
                holders(drafts.all()),
                masks.stream().filter(mask -> mask.owner() == null).toList(),
                untied);
        List<Hint> kept = new ArrayList<>();
        List<Hint> offered = hints.hints();
        keepThoseThatCheck(offered, kept);
        Set<String> passed = kept.stream().map(Hint::option).collect(Collectors.toSet());
        offered.stream()
                .filter(hint -> !passed.contains(hint.option()))
                .forEach(hint -> notes.add(new Remark(
                        hint.masks().getFirst().place(),
                        "withheld a hint for %s, as %s would not pass `check` with it"
                                .formatted(
                                        Mask.names(hint.masks()), structs(hint).collect(Collectors.joining(", "))))));
        notes.addAll(hints.notes(kept, !options.structs.isEmpty()));
        return kept.stream().map(Hint::option).toList();
    }

    /** A struct that has locations is described by those. */
    private List<Holder> holders(List<Draft> drafts) {
        Set<String> located = masks.stream()
                .map(Mask::owner)
                .filter(Objects::nonNull)
                .map(Struct::name)
                .collect(Collectors.toSet());
        List<Holder> holders = new ArrayList<>();
        for (Draft draft : drafts) {
            Struct struct = header.structsByName().get(draft.cName());
            if (struct != null && !located.contains(struct.name()) && !notation.countsBits(struct)) {
                draft.words().forEach((path, word) -> holders.addAll(holders(draft, path, word)));
            }
        }
        return holders;
    }

    private static List<Holder> holders(Draft draft, String path, Word word) {
        if (!word.fields.isEmpty()
                || !word.elements.isEmpty()
                || word.pointer
                || word.count > LONGEST_ARRAY_TO_LIST
                || (word.count > 0 && word.wordSize == 1)) {
            return List.of();
        }
        return LongStream.range(0, Math.max(1, word.count))
                .mapToObj(index -> new Holder(
                        draft.cName(),
                        word.count == 0 ? path : path + "[" + index + "]",
                        word.byteOffset() + index * word.wordSize,
                        8 * word.wordSize,
                        word.wordSize == draft.byteSize(),
                        word.place,
                        word.doc))
                .toList();
    }

    /** Tries all at once, and halves them only if that fails. */
    private void keepThoseThatCheck(List<Hint> hints, List<Hint> kept) {
        Set<String> structs = hints.stream().flatMap(HintTrials::structs).collect(Collectors.toSet());
        Stream<Hint> earlier = kept.stream().filter(hint -> structs(hint).anyMatch(structs::contains));
        if (hints.isEmpty()
                || checksClean(Stream.concat(earlier, hints.stream()).toList())) {
            kept.addAll(hints);
        } else if (hints.size() > 1) {
            keepThoseThatCheck(hints.subList(0, hints.size() / 2), kept);
            keepThoseThatCheck(hints.subList(hints.size() / 2, hints.size()), kept);
        }
    }

    /** Imports just the structs that the hints name, as the user would with them. */
    private boolean checksClean(List<Hint> hints) {
        Names declarations = new Names();
        Drafts drafts = new Drafts(declarations, notation, new ArrayList<>());
        List<String> structs =
                hints.stream().flatMap(HintTrials::structs).distinct().toList();
        try {
            Ties ties = new Ties(drafts, header, masks);
            ties.tie(
                    Stream.concat(options.masks.stream(), hints.stream().map(Hint::option))
                            .toList(),
                    false);
            Set<Draft> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
            drafts.all().stream()
                    .filter(draft -> structs.contains(draft.cName()))
                    .forEach(draft -> draft.collectWithHeld(wanted));
            ImportOptions trial = new ImportOptions().structs(structs).overlapsAsUnions(options.overlapsAsUnions);
            String text = new DescriptionWriter(
                            header,
                            trial,
                            drafts.all().stream().filter(wanted::contains).toList(),
                            new ConstantWriter(declarations, ties.consumed()))
                    .write();
            return Descriptions.ofText(text).findings().isEmpty();
        } catch (ImportException refused) {
            return false;
        }
    }

    private static Stream<String> structs(Hint hint) {
        return hint.holders().stream().map(Holder::struct);
    }
}
