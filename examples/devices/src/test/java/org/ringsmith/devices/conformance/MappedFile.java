package org.ringsmith.devices.conformance;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.runtime.RingArena;

/** A file that plays a device's memory: each allocation maps further pages of it into a ring arena. */
final class MappedFile implements Arena {
    private static final long PAGE = 1 << 16;

    private final RingArena arena = RingArena.open();
    private final RandomAccessFile file;
    private final int fd;
    private final List<MemorySegment> devicesViews = new ArrayList<>();
    private final Arena device;

    /** The device's own views are of the arena {@code device}. */
    MappedFile(RandomAccessFile file, int fd, Arena device) throws IOException {
        this.file = file;
        this.fd = fd;
        this.device = device;
        file.setLength(0);
    }

    /** The descriptor by which this process has that file open. */
    static int descriptor(Path open) throws IOException {
        try (Stream<Path> all = Files.list(Path.of("/proc/self/fd"))) {
            for (Path link : all.toList()) {
                if (Files.exists(link) && Files.isSameFile(link, open)) {
                    return Integer.parseInt(link.getFileName().toString());
                }
            }
        }
        throw new IOException(open + " is not open");
    }

    @Override
    public MemorySegment allocate(long byteSize, long byteAlignment) {
        if (byteSize == 0) {
            return arena.allocate(0);
        }
        try {
            long start = file.length();
            file.setLength(start + Math.ceilDiv(byteSize, PAGE) * PAGE);
            devicesViews.add(file.getChannel().map(FileChannel.MapMode.READ_ONLY, start, byteSize, device));
            return arena.map(fd, start, byteSize);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the device sees now, also after closing. */
    List<ByteBuffer> contents() {
        return devicesViews.stream()
                .map(view -> ByteBuffer.wrap(view.toArray(JAVA_BYTE)))
                .toList();
    }

    @Override
    public MemorySegment.Scope scope() {
        return arena.scope();
    }

    @Override
    public void close() {
        arena.close();
    }
}
