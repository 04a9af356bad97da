package org.ringsmith.examples.real.checks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.ringsmith.devices.mlx5.Mlx5Driver;
import org.ringsmith.devices.rxe.RxeAttachment;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.uverbs.Attachment;
import org.ringsmith.uverbs.DeviceInfo;
import org.ringsmith.uverbs.DeviceMemory;
import org.ringsmith.uverbs.DeviceOptions;
import org.ringsmith.uverbs.NewQueue;
import org.ringsmith.uverbs.PortInfo;
import org.ringsmith.uverbs.UverbsDevice;
import org.ringsmith.uverbs.UverbsException;

/** What the kernel reports, and that its refusals reach the user with their cures. */
final class RefusalChecks {
    private static final int RLIMIT_MEMLOCK = 8;
    private static final int NOBODY = 65534;
    private static final Attachment RXE = new RxeAttachment();

    private RefusalChecks() {}

    static void run(Checks checks) {
        checks.run("the port and its GID", RefusalChecks::portAndGid);
        checks.run("options that the device cannot meet", RefusalChecks::options);
        checks.run("queues and memory that the device cannot take", RefusalChecks::tooMuch);
        checks.run("mistakes in connecting", RefusalChecks::connecting);
        checks.run("the attachment of another driver", RefusalChecks::otherDriver);
        checks.run("on another processor, registers are refused and rxe is not", RefusalChecks::otherProcessor);
    }

    /** This drops the process's privileges for good, so it must come last. */
    static void runUnprivileged(Checks checks) {
        checks.run("no permission, and the locked-memory limit", RefusalChecks::unprivileged);
    }

    private static void expectRefusal(String cure, Checks.Check action) {
        expectThrows(UverbsException.class, cure, action);
    }

    private static UverbsDevice open(DeviceOptions options) {
        return UverbsDevice.open(DeviceInfo.list().getFirst(), RXE, options);
    }

    private static void portAndGid() {
        try (UverbsDevice device = open(DeviceOptions.DEFAULT)) {
            expectEqual(device.port(), new PortInfo(1, true, true, 0, 1024));
            expectEqual(device.gid().toString(), "GID 1 (0000:0000:0000:0000:0000:ffff:c000:0201)");
        }
    }

    private static void options() {
        expectRefusal("Choose from 1 to 1", () -> open(DeviceOptions.DEFAULT.withPort(2)));
        expectRefusal("Choose from [GID 0", () -> open(DeviceOptions.DEFAULT.withGidIndex(9)));
        expectRefusal("has an MTU of 1024", () -> open(DeviceOptions.DEFAULT.withMtu(4096)));
    }

    private static void tooMuch() {
        try (Link link = new Link(End.LIMITS);
                Arena confined = Arena.ofConfined()) {
            UverbsDevice device = link.device;
            expectRefusal("Ask for less", () -> device.openQp(QpLimits.of(1).withSges(33, 1), link.a.cq, link.a.cq));
            Class<IllegalArgumentException> bad = IllegalArgumentException.class;
            expectThrows(bad, "holds from 1 to", () -> device.createCq(Integer.MAX_VALUE));
            expectThrows(bad, "native memory", () -> device.register(MemorySegment.ofArray(new byte[8])));
            expectThrows(bad, "Arena.ofShared()", () -> device.register(confined.allocate(8)));
            expectThrows(
                    bad,
                    "read-only",
                    () -> device.register(link.arena.allocate(8).asReadOnly()));
        }
    }

    private static void connecting() throws InterruptedException {
        try (Arena arena = Arena.ofShared();
                UverbsDevice device = open(DeviceOptions.DEFAULT.withMtu(256))) {
            End end = new End(device, arena, End.LIMITS, 1);
            End early = new End(device, arena, End.LIMITS, 2);
            expectRefusal("Connect a QP before", () -> early.post(early.write(1, end, 0, 8)));
            expectThrows(IllegalArgumentException.class, "no GID", () -> end.qp.connect(new QpAddress(1, 2, 3, 0, 0)));

            end.qp.connect(end.qp.address());
            expectThrows(IllegalStateException.class, "only once", () -> end.qp.connect(end.qp.address()));
            end.post(end.write(1, early, 0, 1000));
            end.completed(1, WcOpcode.RDMA_WRITE);
            early.shouldHold(0, end, 0, 1000);
            early.verify();
        }
    }

    /** Takes any device for its own, and has the description of a card with registers. */
    private record Card(Driver driver, int driverId, int abiVersion, int cqReplySize, int qpReplySize)
            implements Attachment {
        Card(int driverId) {
            this(new Mlx5Driver(), driverId, RXE.abiVersion(), RXE.cqReplySize(), RXE.qpReplySize());
        }

        @Override
        public boolean serves(DeviceInfo device) {
            return true;
        }

        @Override
        public void attachCq(NewQueue cq) {
            expectThrows(IllegalArgumentException.class, "no setting 'slot_size'", () -> RXE.attachCq(cq));
            cq.setStrict("depth", 1);
            cq.regions()
                    .put("ring", Arena.ofAuto().allocate(64, 64))
                    .put("dbrec", cq.allocate(8))
                    .put("db", cq.allocate(8));
        }

        @Override
        public void attachQp(NewQueue qp) {
            RXE.attachQp(qp);
        }
    }

    private static void otherDriver() {
        expectRefusal("probably not mlx5", () -> UverbsDevice.open(new Card(RXE.driverId() + 1)));
    }

    private static void otherProcessor() throws Exception {
        String processor = System.setProperty("os.arch", "aarch64");
        try (UverbsDevice card = UverbsDevice.open(new Card(RXE.driverId()))) {
            expectRefusal(DeviceMemory.OPT_IN, () -> card.createCq(1));
            expectEqual(ManualExample.run(), "hello");
            System.setProperty(DeviceMemory.OPT_IN, "true");
            expectEqual(card.createCq(1).next(), false);
        } finally {
            System.setProperty("os.arch", processor);
            System.clearProperty(DeviceMemory.OPT_IN);
        }
    }

    private static void unprivileged() throws IOException {
        Path node = DeviceInfo.list().getFirst().node();
        Files.setPosixFilePermissions(node, PosixFilePermissions.fromString("rw-------"));
        try (Link link = new Link(End.LIMITS)) {
            MemorySegment limit = link.arena.allocateFrom(JAVA_LONG, 1 << 16, 1 << 16);
            libc("setrlimit", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS), RLIMIT_MEMLOCK, limit);
            libc("setuid", FunctionDescriptor.of(JAVA_INT, JAVA_INT), NOBODY);

            expectRefusal("read and write permission", () -> open(DeviceOptions.DEFAULT));
            expectRefusal("ulimit -l", () -> link.device.register(link.arena.allocate(1 << 20)));
            link.device.register(link.arena.allocate(4096)).close();
            expectRefusal("changed its credentials", () -> link.a.post(link.a.write(1, link.b, 0, 8)));
        }
    }

    @SuppressWarnings("restricted")
    private static void libc(String name, FunctionDescriptor type, Object... arguments) {
        Linker linker = Linker.nativeLinker();
        try {
            expectEqual(
                    linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type)
                            .invokeWithArguments(arguments),
                    0);
        } catch (Throwable e) {
            throw new AssertionError(name + " failed", e);
        }
    }
}
