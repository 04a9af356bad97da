package org.ringsmith.dsl.diff;

/** Nested layouts that were renamed or moved as a whole, and arrays of them that changed. */
final class NestChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (LayoutMatch layout : match.layoutMatches()) {
            String prefix = layout.before.name() + ".";
            changes.addRenamed(ChangeKind.FIELD_RENAMED, prefix, layout.nests, Nest::origin);
            layout.nests.pairs().forEach(pair -> compare(layout, pair.before(), pair.after(), changes));
        }
    }

    private static void compare(LayoutMatch layout, Nest old, Nest now, Changes changes) { String path = layout.before.name() + "." + old.path();
        if (old.byteOffset() != now.byteOffset()) {
            String message =
                    "moved from " + FieldText.offset(old.byteOffset()) + " to " + FieldText.offset(now.byteOffset());
            changes.add(ChangeKind.FIELD_MOVED, path, false, layout.keepsTurn(old.path()), now.origin(), message);
        }
        if (old.count() != now.count()) {
            boolean addsFixedBits = now.elements() > old.elements()
                    && now.layout().fields().stream().anyMatch(field -> FieldAdditions.isAlwaysSet(Slot.of(field)));
            boolean kept = now.elements() >= old.elements() && !addsFixedBits;
            String message = "was " + old.type() + ", is " + now.type();
            changes.add(ChangeKind.ARRAY_RESIZED, path, kept, false, now.origin(), message);
        }
    }
}
