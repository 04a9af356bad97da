package org.ringsmith.uverbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.runtime.Driver;

/** The failures that need no kernel driver. {@code examples/real-device/run} provokes the others from a real one. */
class OpeningTest {
    /** Answers what opening asks, for a driver called acme with ABI version 2. */
    private static final Attachment ACME = (Attachment) Proxy.newProxyInstance(
            OpeningTest.class.getClassLoader(),
            new Class<?>[] {Attachment.class, Driver.class},
            (self, method, arguments) -> switch (method.getName()) {
                case "driver" -> self;
                case "name" -> "acme";
                case "driverId" -> 99;
                case "abiVersion" -> 2;
                case "serves" -> ((DeviceInfo) arguments[0]).name().startsWith("acme");
                default -> throw new AssertionError(method);
            });

    private final FakeMachine machine;

    OpeningTest(@TempDir Path root) {
        machine = new FakeMachine(root);
    }

    private void open() {
        UverbsDevice.open(machine.devices().getFirst(), ACME, DeviceOptions.DEFAULT);
    }

    private static void assertFails(ThrowingCallable action, String... causeAndCure) {
        assertThatThrownBy(action).isInstanceOf(UverbsException.class).hasMessageContainingAll(causeAndCure);
    }

    @Test
    void noDevice() throws IOException {
        assertFails(() -> UverbsDevice.first(ACME, machine.devices()), "nor any other", "rdma link add NAME type acme");
        machine.addDevice(0, "other0", 2);
        assertFails(() -> UverbsDevice.first(ACME, machine.devices()), "no acme device among [other0]");
        assertFails(this::open, "other0 is no acme device", "attachment for its driver");
        machine.addDevice(1, "acme0", 2);
        assertThat(UverbsDevice.first(ACME, machine.devices()).name()).isEqualTo("acme0");
    }

    @Test
    void anUnknownDriverAbi() throws IOException {
        machine.addDevice(0, "acme0", 3);
        assertFails(this::open, "driver ABI version 3", "is for 2", "Use a kernel");
    }

    @Test
    void aNodeThatIsMissingOrIsNoDevice() throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "needs Linux");
        machine.addDevice(0, "acme0", 2);
        Path node = machine.devices().getFirst().node();
        assertFails(this::open, "cannot open " + node, "--device");

        Files.createDirectories(node.getParent());
        Files.createFile(node);
        assertFails(this::open, "does not take the uverbs ioctl");
        assertThatThrownBy(this::open)
                .isInstanceOfSatisfying(
                        UverbsException.class, e -> assertThat(e.errno()).isEqualTo(Libc.ENOTTY));
    }
}
