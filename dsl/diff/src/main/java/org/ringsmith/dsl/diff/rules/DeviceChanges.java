package org.ringsmith.dsl.diff.rules;

import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.device.Device;

/** A device's name and package, which together name the package of its generated classes. */
final class DeviceChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        Device old = match.before;
        Device now = match.after;
        if (old.name().isEmpty() || now.name().isEmpty()) {
            return;
        }
        if (!old.name().equals(now.name())) {
            String message = "is compared with " + now.name() + ", whose classes are in a package of their own";
            changes.add(ChangeKind.DEVICE_RENAMED, old.name(), true, false, now.origin(), message);
        }
        if (!old.packageName().equals(now.packageName())) {
            String message = "moved from " + packageOf(old) + " to " + packageOf(now);
            changes.add(ChangeKind.PACKAGE_RENAMED, old.name(), true, false, now.origin(), message);
        }
    }

    private static String packageOf(Device device) {
        return device.packageName().isEmpty() ? "no package" : "package " + device.packageName();
    }
}
