package org.ringsmith.examples.nvme;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import org.ringsmith.examples.nvme.admin.AdminQueues;
import org.ringsmith.examples.nvme.admin.Capabilities;
import org.ringsmith.examples.nvme.admin.Configuration;
import org.ringsmith.examples.nvme.admin.Doorbell;
import org.ringsmith.examples.nvme.admin.Register;
import org.ringsmith.examples.nvme.admin.Status;

/** A controller's registers. Codecs promise no width or order of access, so they work on a copy. */
final class Registers {
    private static final VarHandle WORD = JAVA_INT.varHandle();

    private final MemorySegment bar;
    private final MemorySegment copy = Arena.ofAuto().allocate(AdminQueues.SIZE, Long.BYTES);
    private final Capabilities.Value capabilities;

    Registers(MemorySegment bar) throws IOException {
        this.bar = bar;
        load(Register.CAPABILITIES, Capabilities.SIZE);
        capabilities = Capabilities.decode(copy, 0);
        if (capabilities.minPage() != 0) {
            throw new IOException("the controller takes no pages of " + PciDevice.PAGE_SIZE + " bytes");
        }
    }

    MemorySegment tailDoorbell(int submissionQueue) {
        return doorbell(2L * submissionQueue);
    }

    MemorySegment headDoorbell(int completionQueue) {
        return doorbell(2L * completionQueue + 1);
    }

    private MemorySegment doorbell(long number) {
        return bar.asSlice(Register.DOORBELLS.code() + number * (4L << capabilities.stride()), Doorbell.SIZE);
    }

    /** Makes the controller forget all its queues, and start again with this admin queue. */
    void restart(int depth, long sqAddress, long cqAddress) throws IOException, InterruptedException {
        setEnabled(false);
        AdminQueues.encode(copy, 0, depth, depth, sqAddress, cqAddress);
        store(Register.ADMIN_QUEUES, AdminQueues.SIZE);
        setEnabled(true);
    }

    private void setEnabled(boolean enabled) throws IOException, InterruptedException {
        Configuration.encode(copy, 0, enabled);
        store(Register.CONFIGURATION, Configuration.SIZE);
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(500L * capabilities.timeout());
        while (status().ready() != enabled) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("the controller does not " + (enabled ? "start: " : "stop: ") + status());
            }
            Thread.sleep(1);
        }
    }

    private Status.Value status() {
        load(Register.STATUS, Status.SIZE);
        return Status.decode(copy, 0);
    }

    private void load(Register register, long byteSize) {
        for (long at = 0; at < byteSize; at += Integer.BYTES) {
            copy.set(JAVA_INT, at, (int) WORD.getVolatile(bar, register.code() + at));
        }
    }

    private void store(Register register, long byteSize) {
        for (long at = 0; at < byteSize; at += Integer.BYTES) {
            WORD.setRelease(bar, register.code() + at, copy.get(JAVA_INT, at));
        }
    }
}
