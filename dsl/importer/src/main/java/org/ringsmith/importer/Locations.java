package org.ringsmith.importer;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.importer.BitRun.Bytes;
import org.ringsmith.importer.mask.Mask;

/** Adds to a layout the fields whose bits count from its start, as those of {@code FIELD_LOC} do. */
final class Locations {
    private static final int WORD_BYTES = 4;
    private static final int LONGEST_ARRAY_TO_SPELL_OUT = 64;

    private final Draft draft;
    private final int prefixLength;

    private Locations(Draft draft, int prefixLength) {
        this.draft = draft;
        this.prefixLength = prefixLength;
    }

    static void add(Draft draft, List<Mask> masks, int prefixLength) {
        Locations locations = new Locations(draft, prefixLength);
        List<Bytes> spans = Stream.concat(
                        masks.stream().map(draft.members().isEmpty() ? Locations::wholeWords : Locations::bytes),
                        draft.members().stream().map(node -> new Bytes(node.byteOffset(), node.end())))
                .toList();
        // Members and masks that share bytes, directly or through others, are dealt with together.
        for (Bytes cluster : BitRun.merged(spans)) {
            List<Mask> within = within(masks, cluster);
            if (!within.isEmpty()) {
                locations.add(cluster, within);
            }
        }
    }

    private static Bytes bytes(Mask mask) {
        return new Bytes(Math.min(mask.high(), mask.low()) / 8, mask.top() / 8 + 1);
    }

    private static Bytes wholeWords(Mask mask) {
        Bytes bytes = bytes(mask);
        return new Bytes(bytes.from() / WORD_BYTES * WORD_BYTES, Math.ceilDiv(bytes.to(), WORD_BYTES) * WORD_BYTES);
    }

    private static List<Mask> within(List<Mask> masks, Bytes span) {
        return masks.stream()
                .filter(mask -> bytes(mask).from() >= span.from() && bytes(mask).to() <= span.to())
                .toList();
    }

    private void add(Bytes cluster, List<Mask> masks) {
        List<Node> members = draft.members();
        int from = 0;
        while (from < members.size() && members.get(from).end() <= cluster.from()) {
            from++;
        }
        int to = from;
        while (to < members.size() && members.get(to).byteOffset() < cluster.to()) {
            to++;
        }
        List<Node> covered = members.subList(from, to);
        if (covered.size() == 1 && covered.getFirst() instanceof Word word && addTo(word, masks)) {
            return;
        }
        List<Node> view = words(cluster, masks);
        if (covered.isEmpty()) {
            covered.addAll(view);
            return;
        }
        // The masks cut across C's members, so the two are alternatives.
        long size = cluster.to() - cluster.from();
        List<Node> alternatives = List.of(
                new Node.Group("", false, cluster.from(), size, new ArrayList<>(covered), ""),
                new Node.Group("", false, cluster.from(), size, view, ""));
        covered.clear();
        covered.add(new Node.Group("", true, cluster.from(), size, alternatives, ""));
    }

    /** False, with nothing added, unless each mask lies within the word or one of its elements. */
    private boolean addTo(Word word, List<Mask> masks) {
        boolean fit = masks.stream()
                .map(Locations::bytes)
                .allMatch(bytes -> bytes.from() >= word.byteOffset()
                        && bytes.to() <= word.end()
                        && index(word, bytes.from()) == index(word, bytes.to() - 1));
        if (!fit || word.count > LONGEST_ARRAY_TO_SPELL_OUT) {
            return false;
        }
        for (Mask mask : masks) {
            Word holder = word.count == 0
                    ? word
                    : word.element(index(word, bytes(mask).from()), draft.names());
            holder.fields.add(Word.Bits.of(mask, prefixLength, 8 * (int) holder.byteOffset()));
        }
        return true;
    }

    private static int index(Word word, long byteOffset) {
        return (int) ((byteOffset - word.byteOffset()) / word.wordSize);
    }

    private List<Node> words(Bytes cluster, List<Mask> masks) {
        List<Bytes> spans = masks.stream()
                .map(Locations::wholeWords)
                .map(bytes -> new Bytes(Math.max(cluster.from(), bytes.from()), Math.min(cluster.to(), bytes.to())))
                .toList();
        List<Node> words = new ArrayList<>();
        for (Bytes span : BitRun.merged(spans)) {
            int size = (int) (span.to() - span.from());
            List<Word.Bits> fields = within(masks, span).stream()
                    .map(mask -> Word.Bits.of(mask, prefixLength, 8 * (int) span.from()))
                    .toList();
            Word.Bits first = fields.getFirst();
            boolean whole = fields.size() == 1 && first.low() == 0 && first.high() == 8 * size - 1;
            Word word = new Word(
                    draft.names().claim(whole ? first.name() : "dw" + span.from() / WORD_BYTES),
                    span.from(),
                    size,
                    ByteOrder.LITTLE_ENDIAN,
                    masks.getFirst().place(),
                    whole ? first.doc() : "");
            word.fields.addAll(whole ? List.of() : fields);
            words.add(word);
        }
        return words;
    }
}
