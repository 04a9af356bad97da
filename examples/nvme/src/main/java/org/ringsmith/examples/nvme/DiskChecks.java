package org.ringsmith.examples.nvme;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.ringsmith.devices.nvme.NvmeCompletionQueue;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.devices.nvme.NvmeSubmissionQueue;
import org.ringsmith.devices.nvme.Outcome;
import org.ringsmith.examples.nvme.Controller.Identity;
import org.ringsmith.examples.nvme.Controller.Namespace;
import org.ringsmith.examples.nvme.PciDevice.Dma;
import org.ringsmith.runtime.DirectQueue;
import org.ringsmith.runtime.Post;

/** Writes an image over a scratch disk and reads it back, and provokes errors. It prints a line for each check. */
public final class DiskChecks {
    /** No disk with another serial number is written to. */
    private static final String SCRATCH = "ringsmith-scratch";

    private static final int DEPTH = 8;

    private final Controller controller;
    private final Namespace disk;
    private final Dma image;
    private final Dma readBack;
    private final NvmeCompletionQueue cq;
    private final NvmeSubmissionQueue sq;

    /** Takes the controller's PCI address, and a file of the size of its first namespace. */
    public static void main(String[] args) throws IOException, InterruptedException {
        byte[] bytes = Files.readAllBytes(Path.of(args[1]));
        try (PciDevice device = new PciDevice(args[0])) {
            DiskChecks checks = new DiskChecks(device, bytes);
            checks.zeroesAndComparing();
            checks.errors();
            checks.laps();
            checks.sharedCompletionQueue();
        }
    }

    private DiskChecks(PciDevice device, byte[] bytes) throws IOException, InterruptedException {
        controller = new Controller(device);
        Identity identity = controller.identify();
        check(identity.serial().equals(SCRATCH), "the controller is the scratch one: " + identity);
        disk = controller.namespace(1);
        check(disk.blocks() * disk.blockSize() == bytes.length, "the disk has the image's size: " + disk);
        image = device.allocate(bytes.length);
        image.memory().copyFrom(MemorySegment.ofArray(bytes));
        readBack = device.allocate(bytes.length);

        NvmeCq cqSettings = new NvmeCq(1, DEPTH);
        NvmeSq sqSettings = new NvmeSq(1, DEPTH);
        cq = NvmeCompletionQueue.create(cqSettings, controller.create(cqSettings));
        sq = NvmeSubmissionQueue.create(sqSettings, cq, controller.create(sqSettings, cqSettings));
        check(cq instanceof DirectQueue && sq instanceof DirectQueue, "the first I/O queues have the direct form");
    }

    private void zeroesAndComparing() throws InterruptedException {
        long data = image.address();
        long zeros = readBack.address();
        expect("a write with forced access", sq.write(1, disk.id(), 5, 2, true, data, 0), Outcome.OK);
        expect("zeroing its second block", sq.writeZeroes(2, disk.id(), 6, 1, false), Outcome.OK);
        expect("comparing the first with the data", sq.compare(3, disk.id(), 5, 1, false, data, 0), Outcome.OK);
        expect("comparing the second with zeros", sq.compare(4, disk.id(), 6, 1, false, zeros, 0), Outcome.OK);
        expect("comparing the first with zeros", sq.compare(5, disk.id(), 5, 1, false, zeros, 0), Outcome.MISMATCH);
    }

    private void errors() throws InterruptedException {
        long to = readBack.address();
        long last = disk.blocks() - 1;
        expect("reading the last block", sq.read(6, disk.id(), last, 1, false, to, 0), Outcome.OK);
        expect("reading one more", sq.read(7, disk.id(), last, 2, false, to, 0), Outcome.OUT_OF_RANGE);
        check(
                cq.cookie() == 7 && cq.codeType() == 0 && cq.code() == 0x80 && cq.doNotRetry(),
                "that failure has its cookie, the status 0/0x80, and 'do not retry'");
        expect("reading an unknown namespace", sq.read(8, 9999, 0, 1, false, to, 0), Outcome.BAD_COMMAND);
    }

    private void laps() throws IOException, InterruptedException {
        Transfers transfers = new Transfers(disk, List.of(sq), cq);
        Transfers.Counts writes = transfers.write(image);
        check(
                writes.mostOutstanding() == DEPTH - 1,
                writes.commands() + " writes keep the ring full for " + writes.commands() / DEPTH + " laps");
        expect("a flush", sq.flush(9, disk.id()), Outcome.OK);
        readAndCompare(transfers);
    }

    /** The completion queue is the smaller, so the controller must wait for its doorbell. */
    private void sharedCompletionQueue() throws IOException, InterruptedException {
        NvmeCq cqSettings = new NvmeCq(2, 4);
        NvmeCompletionQueue shared = new NvmeCompletionQueue(cqSettings, controller.create(cqSettings));
        NvmeSq first = new NvmeSq(2, DEPTH);
        NvmeSq second = new NvmeSq(3, DEPTH);
        List<NvmeSubmissionQueue> sqs = List.of(
                new NvmeSubmissionQueue(first, shared, controller.create(first, cqSettings)),
                new NvmeSubmissionQueue(second, shared, controller.create(second, cqSettings)));
        int most = readAndCompare(new Transfers(disk, sqs, shared)).mostOutstanding();
        check(
                most == 2 * (DEPTH - 1),
                "two checked queues had " + most + " reads outstanding on a completion ring of 4");
    }

    private Transfers.Counts readAndCompare(Transfers transfers) throws IOException, InterruptedException {
        readBack.memory().fill((byte) 0);
        Transfers.Counts reads = transfers.read(readBack);
        check(readBack.memory().mismatch(image.memory()) == -1, reads.commands() + " reads give the image back");
        return reads;
    }

    private void expect(String command, int posted, Outcome expected) throws InterruptedException {
        sq.publish();
        if (posted != Post.OK || !cq.awaitNext(Controller.TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            throw new AssertionError(command + " is refused, or does not complete");
        }
        cq.publish();
        check(cq.outcome() == expected, command + " gives " + cq.outcome());
    }

    private static void check(boolean holds, String what) {
        System.out.println((holds ? "ok    " : "FAIL  ") + what);
        if (!holds) {
            throw new AssertionError(what);
        }
    }
}
