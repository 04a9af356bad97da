package org.ringsmith.examples.real.checks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Checks.expectThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Use after closing is an exception, and closing leaves nothing behind. */
final class ClosingChecks {
    private ClosingChecks() {}

    static void run(Checks checks) {
        checks.run("use of a closed device throws", ClosingChecks::closedDevice);
        checks.run("use of a closed QP, queue or region throws", ClosingChecks::closedParts);
        checks.run("closing stops threads that post, poll and wait", ClosingChecks::closedUnderThreads);
        checks.run("closing leaves no mapping, file or pinned page", ClosingChecks::nothingLeft);
    }

    private static void expectClosed(Checks.Check... uses) {
        for (Checks.Check use : uses) {
            expectThrows(IllegalStateException.class, "closed", use);
        }
    }

    private static void expectClosed(End end) {
        expectClosed(
                () -> end.sq.send(1, 0, end.addr, 8, end.lkey),
                () -> end.postReceive(1, 0, 8),
                () -> end.cq.queue().next(),
                () -> end.cq.queue().arm(false),
                () -> end.cq.awaitEvent(1, SECONDS),
                end.qp::address,
                end.qp::enterError,
                end.region::lkey);
    }

    private static void closedDevice() {
        try (Link link = new Link(End.LIMITS)) {
            link.a.write(1, link.b, 0, 8);
            link.device.close();
            expectClosed(link.a.sq::publish);
            expectClosed(link.b);
            expectClosed(
                    link.device::port,
                    () -> link.device.createCq(1),
                    () -> link.device.register(link.arena.allocate(8)),
                    () -> link.device.openQp(End.LIMITS, link.a.cq, link.a.cq));
            link.a.qp.close();
            link.a.cq.close();
            link.a.region.close();
        }
    }

    private static void closedParts() throws InterruptedException {
        try (Link link = new Link(End.LIMITS)) {
            End a = link.a;
            a.cq.queue().arm(false);
            a.post(a.write(1, link.b, 0, 8));
            expect(a.cq.awaitEvent(30, SECONDS), "an event");
            expectThrows(IllegalStateException.class, "close that first", a.cq::close);
            link.device.destroyQp(a.qp.queues());
            expect(!a.cq.queue().next(), "the closed QP's completion to be dropped");
            a.cq.close();
            a.region.close();
            expectClosed(a);
            expectThrows(IllegalArgumentException.class, "closed", () -> link.device.openQp(End.LIMITS, a.cq, a.cq));
        }
    }

    private static void closedUnderThreads() throws InterruptedException {
        try (Link link = new Link(End.LIMITS)) {
            End a = link.a;
            List<FutureTask<Boolean>> users = List.of(
                    forever(() -> {
                        a.sq.rdmaWrite(1, 0, link.b.addr, link.b.rkey, a.addr, 8, a.lkey);
                        a.sq.publish();
                    }),
                    forever(() -> a.cq.queue().next()),
                    forever(() -> link.b.cq.awaitEvent(60, SECONDS)));
            Thread.sleep(300);
            link.device.close();
            for (FutureTask<Boolean> user : users) {
                expectThrows(ExecutionException.class, "IllegalStateException", () -> user.get(30, SECONDS));
            }
        }
    }

    private static FutureTask<Boolean> forever(Checks.Check step) {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            while (true) {
                step.run();
            }
        });
        Thread.ofPlatform().daemon().start(task);
        return task;
    }

    private static void nothingLeft() throws IOException {
        try (Link _ = new Link(End.LIMITS)) {
            // Two QPs of two rings and two completion queues; the node and two event channels.
            expectEqual(inUse(), "6 mappings, 3 files, pinned pages");
        }
        expectEqual(inUse(), "0 mappings, 0 files, no pinned pages");
    }

    private static String inUse() throws IOException {
        long files = 0;
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                if (Files.isSymbolicLink(descriptor)
                        && Files.readSymbolicLink(descriptor).toString().contains("infiniband")) {
                    files++;
                }
            }
        }
        long mappings = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("infiniband"))
                .count();
        boolean pinned = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .anyMatch(line -> line.matches("VmPin:\\s*[1-9].*"));
        return mappings + " mappings, " + files + " files, " + (pinned ? "" : "no ") + "pinned pages";
    }
}
