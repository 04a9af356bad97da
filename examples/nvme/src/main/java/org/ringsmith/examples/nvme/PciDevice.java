package org.ringsmith.examples.nvme;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.ringsmith.examples.nvme.vfio.DmaMap;
import org.ringsmith.examples.nvme.vfio.Ioctl;
import org.ringsmith.examples.nvme.vfio.PciCommand;
import org.ringsmith.examples.nvme.vfio.RegionInfo;
import org.ringsmith.runtime.RingArena;
import org.ringsmith.uverbs.DeviceMemory;

/** A PCI device that is bound to vfio-pci: its registers, and memory that it can reach through the IOMMU. */
final class PciDevice implements AutoCloseable {
    static final int PAGE_SIZE = 4096;

    private static final long TYPE1V2_IOMMU = 3;
    private static final int FIRST_BAR = 0;
    private static final int CONFIGURATION_SPACE = 7;
    private static final int COMMAND_OFFSET = 4;

    private final RingArena arena = RingArena.open();
    private final Deque<Integer> files = new ArrayDeque<>();
    private final int container;
    private final MemorySegment registers;
    private long nextAddress = 0x1000_0000;

    /** Memory, and the address under which the device knows it. */
    record Dma(MemorySegment memory, long address) {}

    /** Opens the device at an address such as {@code 0000:00:10.0}, and lets it start transfers. */
    PciDevice(String address) throws IOException {
        try {
            DeviceMemory.requireKnownBarriers(address);
            container = keep(Libc.open("/dev/vfio/vfio"));
            int group = keep(Libc.open("/dev/vfio/" + groupOf(address)));
            Libc.ioctl(group, Ioctl.SET_CONTAINER, arena.allocateFrom(ValueLayout.JAVA_INT, container));
            Libc.ioctl(container, Ioctl.SET_IOMMU, MemorySegment.ofAddress(TYPE1V2_IOMMU));
            int device = keep(Libc.ioctl(group, Ioctl.GET_DEVICE_FD, arena.allocateFrom(address)));

            MemorySegment command = arena.allocate(PciCommand.SIZE);
            PciCommand.encode(command, 0, /* memory= */ true, /* busMaster= */ true, /* noInterrupts= */ true);
            Libc.write(device, region(device, CONFIGURATION_SPACE).start() + COMMAND_OFFSET, command);
            RegionInfo.Value bar = region(device, FIRST_BAR);
            registers = arena.map(device, bar.start(), bar.length());
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Path groupOf(String address) throws IOException {
        Path link = Path.of("/sys/bus/pci/devices", address, "iommu_group");
        if (!Files.exists(link)) {
            throw new IOException("there is no PCI device " + address + " behind an IOMMU");
        }
        return link.toRealPath().getFileName();
    }

    private int keep(int fd) {
        files.push(fd);
        return fd;
    }

    private RegionInfo.Value region(int device, int index) throws IOException {
        MemorySegment info = arena.allocate(RegionInfo.SIZE, Long.BYTES);
        RegionInfo.encode(info, 0, index, 0, 0);
        Libc.ioctl(device, Ioctl.GET_REGION_INFO, info);
        return RegionInfo.decode(info, 0);
    }

    /** The first BAR. It is of the same arena as all {@link Dma}, so queues over them can take the direct form. */
    MemorySegment registers() {
        return registers;
    }

    /** Gives whole zeroed pages, which the device can read and write until it is closed. */
    Dma allocate(long byteSize) throws IOException {
        MemorySegment memory = arena.allocate(Math.ceilDiv(byteSize, PAGE_SIZE) * PAGE_SIZE, PAGE_SIZE);
        Dma dma = new Dma(memory, nextAddress);
        MemorySegment request = arena.allocate(DmaMap.SIZE, Long.BYTES);
        DmaMap.encode(request, 0, memory.address(), dma.address(), memory.byteSize());
        Libc.ioctl(container, Ioctl.MAP_DMA, request);
        // A transfer that overruns meets an unmapped page.
        nextAddress += memory.byteSize() + PAGE_SIZE;
        return dma;
    }

    /** The kernel keeps the pages until it has reset the device, so this is safe while transfers run. */
    @Override
    public void close() throws IOException {
        arena.close();
        while (!files.isEmpty()) {
            Libc.close(files.pop());
        }
    }
}
