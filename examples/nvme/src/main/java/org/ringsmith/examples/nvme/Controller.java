package org.ringsmith.examples.nvme;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.ringsmith.devices.nvme.Cqe;
import org.ringsmith.devices.nvme.NvmeCq;
import org.ringsmith.devices.nvme.NvmeSq;
import org.ringsmith.examples.nvme.PciDevice.Dma;
import org.ringsmith.examples.nvme.admin.AdminAnswers;
import org.ringsmith.examples.nvme.admin.AdminCommands;
import org.ringsmith.examples.nvme.admin.AdminRings;
import org.ringsmith.examples.nvme.admin.BlockFormat;
import org.ringsmith.examples.nvme.admin.ControllerData;
import org.ringsmith.examples.nvme.admin.NamespaceData;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.Regions;

/** Takes over an NVMe controller, and runs its admin commands one at a time. For one thread. */
final class Controller {
    static final int TIMEOUT_SECONDS = 30;

    private static final int ADMIN_DEPTH = 2;
    private static final int IO_QUEUES = 4;
    private static final long COMMAND_SIZE = 64;

    private final PciDevice device;
    private final Registers registers;
    private final AdminCommands commands;
    private final AdminAnswers answers;
    private final Dma page;

    record Identity(int vendor, String model, String serial) {}

    record Namespace(int id, long blocks, int blockSize) {}

    Controller(PciDevice device) throws IOException, InterruptedException {
        this.device = device;
        registers = new Registers(device.registers());
        page = device.allocate(PciDevice.PAGE_SIZE);
        Dma sq = device.allocate(ADMIN_DEPTH * COMMAND_SIZE);
        Dma cq = device.allocate(ADMIN_DEPTH * Cqe.SIZE);
        registers.restart(ADMIN_DEPTH, sq.address(), cq.address());

        AdminRings settings = new AdminRings(0, ADMIN_DEPTH);
        Regions regions = new Regions()
                .put("sq", sq.memory())
                .put("cq", cq.memory())
                .put("tail_db", registers.tailDoorbell(0))
                .put("head_db", registers.headDoorbell(0));
        answers = AdminAnswers.create(settings, regions);
        commands = AdminCommands.create(settings, answers, regions);
        run("grant I/O queues", commands.requestQueues(IO_QUEUES));
    }

    Identity identify() throws IOException, InterruptedException {
        run("identify itself", commands.identifyController(page.address()));
        MemorySegment data = page.memory();
        return new Identity(
                ControllerData.vendor(data, 0),
                text(ControllerData.model(data, 0)),
                text(ControllerData.serial(data, 0)));
    }

    private static String text(byte[] padded) {
        return new String(padded, StandardCharsets.US_ASCII).strip();
    }

    Namespace namespace(int id) throws IOException, InterruptedException {
        run("identify namespace " + id, commands.identifyNamespace(id, page.address()));
        MemorySegment data = page.memory();
        long format = NamespaceData.SIZE + (long) NamespaceData.format(data, 0) * BlockFormat.SIZE;
        return new Namespace(id, NamespaceData.blocks(data, 0), 1 << BlockFormat.blockSizeLog(data, format));
    }

    /** Has the controller create a completion queue, and gives the regions for its generated class. */
    Regions create(NvmeCq settings) throws IOException, InterruptedException {
        Dma ring = device.allocate((long) settings.depth() * Cqe.SIZE);
        run("create " + settings, commands.createCq(settings.cqid(), settings.depth(), ring.address()));
        return new Regions().put("ring", ring.memory()).put("head_db", registers.headDoorbell(settings.cqid()));
    }

    /** Does the same for a submission queue, whose completion queue must exist. */
    Regions create(NvmeSq settings, NvmeCq cq) throws IOException, InterruptedException {
        Dma ring = device.allocate(settings.depth() * COMMAND_SIZE);
        run("create " + settings, commands.createSq(settings.sqid(), settings.depth(), ring.address(), cq.cqid()));
        return new Regions().put("sq", ring.memory()).put("tail_db", registers.tailDoorbell(settings.sqid()));
    }

    private void run(String what, int posted) throws IOException, InterruptedException {
        if (posted != Post.OK) {
            throw new IllegalStateException("the admin queue refuses the command to " + what);
        }
        commands.publish();
        if (!answers.awaitNext(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            throw new IOException("the controller does not answer the command to " + what);
        }
        answers.publish();
        if (answers.codeType() != 0 || answers.code() != 0) {
            throw new IOException("the controller cannot " + what + ": status " + answers.codeType() + "/0x"
                    + Integer.toHexString(answers.code()));
        }
    }
}
