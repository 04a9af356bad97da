package org.ringsmith.dsl.diff.rules;

import java.util.Set;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;

/** Layouts that are gone. This runs last, to see whether those that used one still say all that it said. */
final class RemovedLayouts implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (Layout old : match.layouts.removed()) {
            boolean absorbed = isAbsorbed(old.name(), match, changes);
            String message = absorbed ? "is gone, but what used it has the same bytes without it" : "is gone";
            changes.add(ChangeKind.LAYOUT_REMOVED, old.name(), absorbed, false, Origin.NONE, message);
        }
    }

    private static boolean isAbsorbed(String name, DeviceMatch match, Changes changes) {
        Set<String> users = match.oldUsage.directUsers(name);
        return !users.isEmpty()
                && users.stream()
                        .allMatch(user -> (match.layouts.ofOld(user).isPresent()
                                        || match.queues.ofOld(user).isPresent())
                                ? !changes.breaksWire(user)
                                : isAbsorbed(user, match, changes));
    }
}
