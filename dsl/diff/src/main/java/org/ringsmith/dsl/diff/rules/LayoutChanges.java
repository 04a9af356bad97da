package org.ringsmith.dsl.diff.rules;

import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;

/** Layouts added, removed, renamed and resized. */
final class LayoutChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        changes.addRenamed(ChangeKind.LAYOUT_RENAMED, "", match.layouts, Layout::origin);
        for (Layout now : match.layouts.added()) {
            String message = "is new, with " + FieldText.bytes(now.byteSize());
            changes.add(ChangeKind.LAYOUT_ADDED, now.name(), true, true, now.origin(), message);
        }
        for (Pairing.Pair<Layout> pair : match.layouts.pairs()) {
            int old = pair.before().byteSize();
            int now = pair.after().byteSize();
            if (old != now) {
                String message = (now > old ? "grew" : "shrank") + " from " + old + " to " + FieldText.bytes(now);
                changes.add(
                        ChangeKind.LAYOUT_RESIZED,
                        pair.before().name(),
                        false,
                        true,
                        pair.after().origin(),
                        message);
            }
        }
    }
}
