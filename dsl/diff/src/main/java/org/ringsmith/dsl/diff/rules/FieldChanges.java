package org.ringsmith.dsl.diff.rules;

import java.util.Objects;
import java.util.stream.IntStream;
import org.ringsmith.dsl.diff.match.CodeMatch;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.match.WireBits;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;

/** Fields that are in both versions: their names, places, widths, encodings, types and fixed values. */
final class FieldChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (LayoutMatch layout : match.layoutMatches()) {
            changes.addRenamed(ChangeKind.FIELD_RENAMED, layout.before.name() + ".", layout.slots, Slot::origin);
            for (Pairing.Pair<Slot> pair : layout.slots.pairs()) {
                new Comparison(match, layout, pair.before(), pair.after(), changes).run();
            }
        }
    }

    /** Any other mark gives some version other parameters, or its encoder in C another name. */
    static void compareMarks(String path, int old, int now, Origin origin, Changes changes) {
        if (old != now) {
            String message = Signatures.markChange(old, now) + ", so the encoders of a version change";
            changes.add(ChangeKind.SIGNATURE_CHANGED, path, true, false, origin, message);
        }
    }

    private record Comparison(DeviceMatch match, LayoutMatch layout, Slot old, Slot now, Changes changes) {
        void run() {
            if (!hasSameParts()) {
                place();
            }
            if (old.count() != now.count() && !WireBits.isSameBytes(old, now)) {
                boolean kept = old.elements() <= now.elements() ? !now.isFixedAndNotZero() : old.isAlwaysZero();
                add(ChangeKind.ARRAY_RESIZED, kept, "had " + length(old) + ", has " + length(now));
            }
            if (!old.encoding().equals(now.encoding())) {
                add(
                        ChangeKind.ENCODING_CHANGED,
                        match.keepsBits(old, now),
                        "was " + encoding(old) + ", is " + encoding(now));
            }
            if (!match.isSameEnum(old.type(), now.type())) {
                add(ChangeKind.TYPE_CHANGED, keepsCodes(), "held " + type(old) + ", holds " + type(now));
            }
            if (!Objects.equals(old.fixed(), now.fixed())) {
                boolean kept = now.fixed() == null || (old.fixed() != null && WireBits.keepsNumbers(old, now));
                add(ChangeKind.FIXED_VALUE_CHANGED, kept, "was " + fixed(old) + ", is " + fixed(now));
            }
            if (!old.isSplit() && old.fixed() == null) {
                compareMarks(layout.before.name() + "." + old.path(), old.since(), now.since(), now.origin(), changes);
            }
        }

        /** The parts of a split answer for their own places. */
        private boolean hasSameParts() {
            return old.isSplit()
                    && now.isSplit()
                    && old.parts().size() == now.parts().size()
                    && IntStream.range(0, old.parts().size()).allMatch(this::isSamePart)
                    && old.bits() == now.bits();
        }

        private boolean isSamePart(int index) {
            return layout.leafOfNew(now.parts().get(index).path())
                    .filter(part ->
                            part.before().path().equals(old.parts().get(index).path()))
                    .isPresent();
        }

        private void place() {
            String from = old.place();
            String to = now.place();
            if (WireBits.hasSameBits(old, now) || WireBits.isSameBytes(old, now)) {
                if (!from.equals(to) && (old.count() == now.count() || WireBits.isSameBytes(old, now))) {
                    add(ChangeKind.FIELD_RESTATED, true, "was " + from + ", is " + to + ": the same bits of memory");
                }
                return;
            }
            boolean kept = match.keepsBits(old, now);
            String places = "from " + from + " to " + to;
            if (now.bits() > old.bits() && (kept || now.footprint().covers(old.footprint()))) {
                add(ChangeKind.FIELD_WIDENED, kept, "widened " + places + whyWidening(kept));
            } else if (now.bits() < old.bits() && old.footprint().covers(now.footprint())) {
                add(
                        ChangeKind.FIELD_NARROWED,
                        kept,
                        "narrowed " + places
                                + (kept || old.memoryBit(0, 0) == now.memoryBit(0, 0)
                                        ? ""
                                        : "; old values get other bits"));
            } else if (isReordered()) {
                String words = "was " + FieldText.word(old.first()) + ", is " + FieldText.word(now.first());
                add(ChangeKind.BYTE_ORDER_CHANGED, kept, "changed its byte order: " + words);
            } else {
                add(ChangeKind.FIELD_MOVED, kept, "moved " + places);
            }
        }

        private boolean isReordered() {
            Field a = old.first();
            Field b = now.first();
            return !old.isSplit()
                    && !now.isSplit()
                    && a.wordOffset() == b.wordOffset()
                    && a.wordSize() == b.wordSize()
                    && a.lowBit() == b.lowBit()
                    && a.bits() == b.bits();
        }

        private String whyWidening(boolean kept) {
            if (kept) {
                return WireBits.keepsNumbers(old, now) ? "" : "; its old codes keep their bits";
            }
            boolean signed = old.encoding().signed() && old.memoryBit(0, 0) == now.memoryBit(0, 0);
            return signed ? "; negative values now set the new bits" : "; old values get other bits";
        }

        private boolean keepsCodes() {
            if (old.type() == null || now.type() == null) {
                return true;
            }
            CodeMatch codes = match.codes(old.type(), now.type());
            // Both enums may live on, so a code under another name has another meaning.
            return codes.members.removed().isEmpty() && codes.members.renamed().isEmpty() && codes.keepsCodes(old, now);
        }

        private void add(ChangeKind kind, boolean keepsWire, String message) {
            boolean keepsSource = JavaTypes.keepsAccessors(old, now) && layout.keepsTurn(old.path());
            changes.add(kind, layout.before.name() + "." + old.path(), keepsWire, keepsSource, now.origin(), message);
        }

        private static String length(Slot slot) {
            return slot.count() == 0 ? "one value" : slot.count() + (slot.count() == 1 ? " element" : " elements");
        }

        private static String encoding(Slot slot) {
            Field.Encoding encoding = slot.encoding();
            return (encoding.signed() ? "signed" : "unsigned")
                    + (encoding.scale() == 1 ? "" : " with scale " + encoding.scale())
                    + (encoding.bias() == 0 ? "" : " with bias " + encoding.bias());
        }

        private static String type(Slot slot) {
            return slot.type() == null ? "a plain number" : slot.type().name();
        }

        private static String fixed(Slot slot) {
            return slot.fixed() == null ? "free" : "fixed at " + FieldText.number(slot.fixed());
        }
    }
}
