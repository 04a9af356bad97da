package org.ringsmith.dsl.diff.rules;

import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Nest;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;

/** Nested layouts that were renamed or moved as a whole, arrays of them that changed, and fields that left one for another. */
final class NestChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (LayoutMatch layout : match.layoutMatches()) {
            String prefix = layout.before.name() + ".";
            changes.addRenamed(ChangeKind.FIELD_RENAMED, prefix, layout.nests, Nest::origin);
            layout.nests.pairs().forEach(pair -> compare(layout, pair.before(), pair.after(), changes));
            Pairing<Nest> replaced = Pairing.byName(layout.nests.removed(), layout.nests.added(), Nest::path);
            for (Pairing.Pair<Nest> pair : replaced.pairs()) {
                // Its fields are compared as the outer layout's own, and answer for the wire.
                String message = "held " + pair.before().type() + ", holds "
                        + pair.after().type();
                changes.add(
                        ChangeKind.TYPE_CHANGED,
                        prefix + pair.before().path(),
                        true,
                        false,
                        pair.after().origin(),
                        message);
            }
            for (Pairing.Pair<Field> field : layout.crossings()) {
                Slot old = Slot.of(field.before());
                Slot now = Slot.of(field.after());
                if (!match.keepsBits(old, now)) {
                    String message = "moved from " + old.place() + " to " + now.place() + ", as " + now.path();
                    changes.add(ChangeKind.FIELD_MOVED, prefix + old.path(), false, false, now.origin(), message);
                }
            }
        }
    }

    private static void compare(LayoutMatch layout, Nest old, Nest now, Changes changes) {
        String path = layout.before.name() + "." + old.path();
        if (old.byteOffset() != now.byteOffset()) {
            String message =
                    "moved from " + FieldText.offset(old.byteOffset()) + " to " + FieldText.offset(now.byteOffset());
            changes.add(ChangeKind.FIELD_MOVED, path, false, layout.keepsTurn(old.path()), now.origin(), message);
        }
        FieldChanges.compareMarks(path, old.since(), now.since(), now.origin(), changes);
        if (old.count() != now.count()) {
            boolean addsFixedBits = now.elements() > old.elements()
                    && now.layout().fields().stream()
                            .anyMatch(field -> Slot.of(field).isFixedAndNotZero()
                                    && field.choices().isEmpty());
            boolean kept = now.elements() >= old.elements() && !addsFixedBits;
            String message = "was " + old.type() + ", is " + now.type();
            changes.add(ChangeKind.ARRAY_RESIZED, path, kept, false, now.origin(), message);
        }
    }
}
