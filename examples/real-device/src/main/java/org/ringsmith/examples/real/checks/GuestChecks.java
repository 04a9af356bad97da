package org.ringsmith.examples.real.checks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.uverbs.UverbsDevice;

/** Runs every check in one JVM, as starting one is slow in the guest. */
public final class GuestChecks {
    private GuestChecks() {}

    public static void main(String[] args) {
        // The checks change the permissions of the device's node, and rely on the guest's addresses.
        if (!Files.exists(Path.of("/boot/modules/order"))) {
            System.err.println("These checks are for the guest only: start them with examples/real-device/run.");
            System.exit(2);
        }
        System.out.println("Linux " + System.getProperty("os.version") + ", Java " + Runtime.version());
        Checks checks = new Checks();
        RequestChecks.run(checks);
        RingChecks.run(checks);
        DatagramChecks.run(checks);
        SharedReceiveChecks.run(checks);
        for (Parity.Case each : Parity.cases()) {
            checks.run(
                    "as on the loopback: " + each.name(),
                    () -> each.run(UverbsDevice.open(new RxeAttachment()), Set.of()));
        }
        ClosingChecks.run(checks);
        RefusalChecks.run(checks);
        ApplicationChecks.run(checks);
        RefusalChecks.runUnprivileged(checks);
        System.exit(checks.finish());
    }
}
