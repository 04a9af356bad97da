package org.ringsmith.dsl.diff.rules;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Footprint;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Nest;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;

/** Fields that are in one version only: added, removed, split or merged. */
final class FieldAdditions implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        match.layoutMatches().forEach(layout -> new Comparison(match, layout, changes).run());
    }

    private static final class Comparison {
        private final DeviceMatch match;
        private final LayoutMatch layout;
        private final Changes changes;
        private final String prefix;
        /** Old fields whose bits no longer mean what they did. */
        private final Map<String, Footprint> displaced = new LinkedHashMap<>();

        Comparison(DeviceMatch match, LayoutMatch layout, Changes changes) {
            this.match = match;
            this.layout = layout;
            this.changes = changes;
            prefix = layout.before.name() + ".";
        }

        void run() {
            Set<String> oldRegrouped = new HashSet<>();
            Set<String> newRegrouped = new HashSet<>();
            for (LayoutMatch.Regrouping regrouping : layout.regroupings) {
                regrouped(regrouping);
                (regrouping.merged() ? newRegrouped : oldRegrouped)
                        .add(regrouping.whole().path());
                regrouping
                        .parts()
                        .forEach(part -> (regrouping.merged() ? oldRegrouped : newRegrouped).add(part.path()));
            }
            Map<String, String> wholes = new HashMap<>();
            for (Pairing.Pair<Slot> pair : layout.slots.pairs()) {
                Slot old = pair.before();
                if (match.keepsBits(old, pair.after())) {
                    old.parts()
                            .forEach(
                                    part -> wholes.put(part.path(), pair.after().path()));
                } else if (!old.isAlwaysZero()) {
                    displaced.put(old.path(), old.footprint());
                }
            }
            layout.slots.removed().stream()
                    .filter(old -> !oldRegrouped.contains(old.path()))
                    .forEach(old -> removed(old, wholes.get(old.path())));
            added(layout.slots.added().stream()
                    .filter(now -> !newRegrouped.contains(now.path()))
                    .toList());
        }

        private void regrouped(LayoutMatch.Regrouping regrouping) {
            Slot whole = regrouping.whole();
            String parts =
                    Change.listed(regrouping.parts().stream().map(Slot::path).toList());
            if (regrouping.merged()) {
                String message = "joins " + parts + " on the same bits";
                changes.add(ChangeKind.FIELDS_MERGED, prefix + whole.path(), true, false, whole.origin(), message);
            } else {
                Origin origin = regrouping.parts().getFirst().origin();
                String message = "is now " + parts + " on the same bits";
                changes.add(ChangeKind.FIELD_SPLIT, prefix + whole.path(), true, false, origin, message);
            }
        }

        private void removed(Slot old, @Nullable String whole) {
            String why = "";
            if (old.isAlwaysZero()) {
                why = ", where it was always 0";
            } else if (old.isSplit()) {
                why = "; its parts answer for the wire";
            } else if (whole != null) {
                why = ", which " + whole + " still holds";
            } else {
                displaced.put(old.path(), old.footprint());
            }
            String message = "is gone from " + old.place() + why;
            changes.add(ChangeKind.FIELD_REMOVED, prefix + old.path(), !why.isEmpty(), false, Origin.NONE, message);
        }

        private void added(List<Slot> slots) {
            if (slots.isEmpty()) {
                return;
            }
            Footprint used = Footprint.of(layout.before.fields().stream()
                    .filter(field -> !Slot.of(field).isAlwaysZero())
                    .toList());
            LaterFields later = new LaterFields(match, layout);
            Set<String> reported = new HashSet<>();
            for (Slot slot : slots) {
                Optional<Nest> nest = layout.nests.added().stream()
                        .filter(member -> LayoutMatch.liesIn(Set.of(member.path()), slot.path()))
                        .findFirst();
                if (nest.isEmpty()) {
                    added(slot, used, later);
                } else if (reported.add(nest.get().path())) {
                    addedIn(nest.get(), slots, used, later);
                }
            }
        }

        /** Whether it puts a 1 in entries that the old version could write: not so in an alternative that is new. */
        private boolean isAlwaysSet(Slot slot) {
            List<Field.Choice> choices = slot.first().choices();
            return slot.isFixedAndNotZero()
                    && (choices.isEmpty()
                            || layout.leaves().values().stream()
                                    .anyMatch(old -> old.after().choices().containsAll(choices)));
        }

        /** A nested layout that is new in all its fields is one change. */
        private void addedIn(Nest nest, List<Slot> allAdded, Footprint used, LaterFields later) {
            Set<String> member = Set.of(nest.path());
            List<Slot> slots = allAdded.stream()
                    .filter(slot -> LayoutMatch.liesIn(member, slot.path()))
                    .toList();
            long all = layout.slots.after().stream()
                    .filter(slot -> LayoutMatch.liesIn(member, slot.path()))
                    .count();
            if (slots.size() == all) {
                String what = "is new: " + nest.type() + " at " + FieldText.offset(nest.byteOffset());
                added(nest.path(), what, slots, used, later.obstacle(slots, nest.since()), nest.origin());
            } else {
                slots.forEach(slot -> added(slot, used, later));
            }
        }

        private void added(Slot slot, Footprint used, LaterFields later) {
            List<Slot> slots = List.of(slot);
            added(
                    slot.path(),
                    "is new: " + slot.place(),
                    slots,
                    used,
                    later.obstacle(slots, slot.since()),
                    slot.origin());
        }

        private void added(
                String path, String what, List<Slot> slots, Footprint used, Optional<String> obstacle, Origin origin) {
            Footprint bits = Footprint.of(
                    slots.stream().flatMap(slot -> slot.parts().stream()).toList());
            List<String> former = !used.meets(bits)
                    ? List.of()
                    : displaced.entrySet().stream()
                            .filter(old -> old.getValue().meets(bits))
                            .map(Map.Entry::getKey)
                            .toList();
            boolean alwaysSet = slots.stream().anyMatch(this::isAlwaysSet);
            String where;
            if (!former.isEmpty()) {
                where = ", in bits that were " + Change.listed(former);
            } else if (alwaysSet) {
                where = ", with a fixed value that old entries lack";
            } else if (used.meets(bits)) {
                where = ", another view of bits that keep their meaning";
            } else {
                where = bits.runs().lastKey() >= 8L * layout.before.byteSize()
                        ? ", past the old end"
                        : ", in reserved bits";
            }
            boolean keepsSource =
                    obstacle.isEmpty() || slots.stream().allMatch(slot -> JavaTypes.canBeAdded(slot, layout.after));
            changes.add(
                    ChangeKind.FIELD_ADDED,
                    prefix + path,
                    former.isEmpty() && !alwaysSet,
                    keepsSource,
                    origin,
                    what + where + (keepsSource ? "" : "; " + obstacle.orElseThrow()));
        }
    }
}
