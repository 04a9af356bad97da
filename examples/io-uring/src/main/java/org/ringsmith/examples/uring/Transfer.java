package org.ringsmith.examples.uring;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.ringsmith.runtime.Post;

/**
 * Moves all bytes from one open file to another. Several lanes are under way at once, each of which claims a chunk,
 * and reads and writes in turn until that is done. The file ends where a read gives nothing, whatever its stated size.
 */
final class Transfer {
    static final int LANES = 8;
    static final int CHUNK_SIZE = 128 * 1024;

    private final Ring ring;
    private final OpenFile from;
    private final OpenFile to;
    private final List<String> failures = new ArrayList<>();
    private int outstanding;
    private long claimed;
    private long written;
    private long end = Long.MAX_VALUE;

    /** A file descriptor, and what to call it in a message. */
    record OpenFile(int fd, String name) {}

    private static final class Lane {
        final int number;
        final long buffer;
        long offset;

        /** Bytes from {@code offset} on that have been read, and wait to be written. */
        int unwritten;

        Lane(int number, long buffer) {
            this.number = number;
            this.buffer = buffer;
        }

        int placeInChunk() {
            return (int) (offset % CHUNK_SIZE);
        }
    }

    /** The ring must be idle, and have a slot for each lane. */
    Transfer(Ring ring, OpenFile from, OpenFile to) {
        this.ring = ring;
        this.from = from;
        this.to = to;
    }

    /** Returns the number of bytes, once they have reached the medium. */
    long run() throws IOException {
        MemorySegment buffers = Arena.ofAuto().allocate((long) LANES * CHUNK_SIZE);
        try {
            runLanes(buffers.address());
        } finally {
            Reference.reachabilityFence(buffers);
        }
        if (!failures.isEmpty()) {
            throw new IOException(failures.getFirst());
        }
        if (written != end) {
            throw new IOException(from.name() + " changed its size while it was read");
        }
        posted(ring.sq().fsync(0, false, to.fd()));
        int result = awaitResult();
        if (result < 0) {
            throw new IOException("cannot write " + to.name() + ": " + Libc.describe(result));
        }
        return written;
    }

    /** After a failure too, it waits for all that is under way, since the kernel uses the buffers until then. */
    private void runLanes(long buffers) {
        Lane[] lanes = new Lane[LANES];
        for (int i = 0; i < LANES; i++) {
            lanes[i] = new Lane(i, buffers + (long) i * CHUNK_SIZE);
            goOn(lanes[i]);
        }
        while (outstanding > 0) {
            int result = awaitResult();
            completed(lanes[(int) ring.cq().userData()], result);
        }
    }

    private void completed(Lane lane, int result) {
        boolean wasRead = lane.unwritten == 0;
        if (result == -Libc.EINTR || result == -Libc.EAGAIN) {
            post(lane);
        } else if (wasRead && result < 0) {
            failures.add("cannot read " + from.name() + ": " + Libc.describe(result));
        } else if (wasRead && result == 0) {
            end = Math.min(end, lane.offset);
        } else if (wasRead) {
            lane.unwritten = result;
            post(lane);
        } else if (result <= 0) {
            failures.add(
                    "cannot write " + to.name() + ": " + (result == 0 ? "it takes no more" : Libc.describe(result)));
        } else {
            lane.offset += result;
            lane.unwritten -= result;
            written += result;
            goOn(lane);
        }
    }

    private void goOn(Lane lane) {
        if (lane.placeInChunk() == 0) {
            lane.offset = claimed;
            claimed += CHUNK_SIZE;
        }
        post(lane);
    }

    private void post(Lane lane) {
        if (!failures.isEmpty()) {
            return;
        }
        long address = lane.buffer + lane.placeInChunk();
        if (lane.unwritten > 0) {
            posted(ring.sq().write(lane.number, false, to.fd(), address, lane.unwritten, lane.offset));
        } else {
            posted(ring.sq()
                    .read(lane.number, false, from.fd(), address, CHUNK_SIZE - lane.placeInChunk(), lane.offset));
        }
    }

    private void posted(int code) {
        if (code != Post.OK) {
            throw new IllegalStateException("the ring has no slot for a lane");
        }
        outstanding++;
    }

    private int awaitResult() {
        ring.awaitNext();
        outstanding--;
        return ring.cq().res();
    }
}
