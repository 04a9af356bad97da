package org.ringsmith.server.feature;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Span;

/** What a hover says of a layout and of the things in it. */
final class LayoutHovers {
    private static final int MAX_ROWS = 32;
    private static final int MAX_MASK_BYTES = 16;

    private final Layout layout;
    private final HoverText text;

    LayoutHovers(Layout layout, HoverText text) {
        this.layout = layout;
        this.text = text;
    }

    /** Describes what is declared with the name at this span. */
    void describe(Span name) {
        Optional<Field> field = layout.fields().stream()
                .filter(each -> each.origin().name().equals(name))
                .findFirst();
        if (layout.origin().name().equals(name)) {
            layout();
        } else if (field.isPresent()) {
            field(field.get());
        } else {
            Models.members(layout).stream()
                    .filter(member -> member.origin().name().equals(name))
                    .forEach(this::member);
            layout.splits().stream()
                    .filter(split -> split.origin().name().equals(name))
                    .forEach(this::split);
        }
    }

    private void layout() {
        text.prose(FieldText.bytes(layout.byteSize()));
        List<List<String>> rows = new ArrayList<>();
        layout.fields().stream().limit(MAX_ROWS).forEach(field -> rows.add(row(field)));
        if (layout.fields().size() > MAX_ROWS) {
            rows.add(List.of("...", "", "", layout.fields().size() - MAX_ROWS + " more"));
        }
        text.table(rows);
    }

    private static List<String> row(Field field) {
        String word = FieldText.word(field) + (field.count() == 0 ? "" : "[" + field.count() + "]");
        String bits = field.bits() == 8L * field.wordSize() ? "" : "[" + FieldText.bits(field) + "]";
        return List.of(FieldText.offset(field.wordOffset()), word, bits, field.path() + FieldText.mark(field));
    }

    private void field(Field field) {
        List<List<String>> facts = new ArrayList<>();
        facts.add(offset(field.wordOffset()));
        if (field.count() > 0) {
            facts.add(List.of(
                    "size",
                    field.count() + " x " + FieldText.word(field) + ", " + FieldText.bytes(field.totalBits() / 8)));
        } else {
            facts.add(List.of(
                    "bits",
                    "[" + FieldText.bits(field) + "] of " + FieldText.word(field) + ", " + field.bits() + " wide"));
        }
        if (field.wordSize() <= MAX_MASK_BYTES) {
            BigInteger mask =
                    org.ringsmith.dsl.model.Range.unsigned(field.bits()).max().shiftLeft(field.lowBit());
            facts.add(List.of("mask", String.format("0x%0" + 2 * field.wordSize() + "x", mask)));
        }
        if (field.bits() <= Long.SIZE) {
            String meaning = FieldText.meaning(field);
            facts.add(List.of("range", field.range() + (meaning.isEmpty() ? "" : " (" + meaning + ")")));
        }
        if (field.isAddedLater()) {
            facts.add(List.of("since", "version " + field.since()));
        }
        text.table(facts);
        if (field.count() == 0) {
            List<Field> neighbours = layout.fields().stream()
                    .filter(other -> other.wordOffset() == field.wordOffset()
                            && other.wordSize() == field.wordSize()
                            && other.order().equals(field.order())
                            && !other.isAlternativeTo(field))
                    .toList();
            text.block("text", BitPicture.of(field, WordBits.of(List.of(field)), WordBits.of(neighbours)));
        }
    }

    private void member(Member member) {
        List<List<String>> facts = new ArrayList<>(
                List.of(offset(member.byteOffset()), List.of("size", FieldText.bytes(member.byteSize()))));
        List<Field> fields = member instanceof Member.Word
                ? Models.fieldsIn(layout, member.origin().whole())
                : List.of();
        if (fields.isEmpty()) {
            text.table(facts);
            return;
        }
        BitSet taken = WordBits.of(fields);
        List<WordBits.Run> free = WordBits.free(taken, 8 * fields.getFirst().wordSize());
        facts.add(List.of(
                "free",
                free.isEmpty()
                        ? "none"
                        : free.stream().map(WordBits.Run::toString).collect(Collectors.joining(" "))));
        text.table(facts);
        text.block("text", BitPicture.of(fields.getFirst(), taken, taken));
    }

    private void split(Layout.Split split) {
        text.prose(split.parts().stream().mapToInt(Field::bits).sum() + " bits, the most significant first");
        text.table(split.parts().stream().map(LayoutHovers::row).toList());
    }

    private List<String> offset(int byteOffset) {
        return List.of("offset", FieldText.offset(byteOffset) + " (" + byteOffset + ") in " + layout.name());
    }
}
