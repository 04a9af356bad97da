package org.ringsmith.dsl.diff.rules;

import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Origin;

/** Constants. What one does to the wire is found where it is used. */
final class ConstantChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        Pairing<Constant> constants = Pairing.byName(match.before.constants(), match.after.constants(), Constant::name);
        changes.addNew(ChangeKind.CONSTANT_ADDED, "", constants, Constant::origin);
        for (Constant old : constants.removed()) {
            changes.add(ChangeKind.CONSTANT_REMOVED, old.name(), true, false, Origin.NONE, "is gone");
        }
        for (Pairing.Pair<Constant> pair : constants.pairs()) {
            Constant old = pair.before();
            Constant now = pair.after();
            if (!old.value().equals(now.value())) {
                boolean sameType = JavaTypes.of(old).equals(JavaTypes.of(now));
                String message = "was " + old.value() + ", is " + now.value();
                changes.add(ChangeKind.CONSTANT_CHANGED, old.name(), true, sameType, now.origin(), message);
            }
        }
    }
}
