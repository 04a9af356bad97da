package org.ringsmith.examples.uring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.ringsmith.devices.io_uring.Count;
import org.ringsmith.devices.io_uring.Cqe;
import org.ringsmith.devices.io_uring.Enter;
import org.ringsmith.devices.io_uring.Features;
import org.ringsmith.devices.io_uring.Index;
import org.ringsmith.devices.io_uring.IoUringCompletionQueue;
import org.ringsmith.devices.io_uring.IoUringCq;
import org.ringsmith.devices.io_uring.IoUringSq;
import org.ringsmith.devices.io_uring.IoUringSubmissionQueue;
import org.ringsmith.devices.io_uring.Mapping;
import org.ringsmith.devices.io_uring.Params;
import org.ringsmith.devices.io_uring.RingFlags;
import org.ringsmith.devices.io_uring.SetupFlags;
import org.ringsmith.devices.io_uring.Sqe;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.RingArena;

/** One io_uring of the kernel, with generated queues over its memory. For one thread. */
final class Ring implements AutoCloseable {

    private final RingArena arena;
    private final int fd;
    private final Regions regions;
    private final IoUringSubmissionQueue sq;
    private final IoUringCompletionQueue cq;
    private int unsubmitted;
    private long systemCalls;

    /** Who fills the array through which the kernel finds each request's slot. */
    enum IndexArray {
        /** The generated queue, with each request. */
        POSTED,
        /** Slots are used in order, so this class can fill it once, as liburing does. */
        FIXED,
        /** From Linux 6.6 on, a ring can do without. */
        NONE
    }

    /**
     * How to set a ring up.
     *
     * @param depth of the submission ring; the completion ring has twice as many slots
     * @param pollMillis how long a kernel thread polls an idle ring before it sleeps, or 0 for no such thread
     */
    record Options(int depth, int pollMillis, IndexArray indexArray) {
        static Options of(int depth) {
            return new Options(depth, 0, IndexArray.POSTED);
        }

        private int flags() {
            return (pollMillis > 0 ? SetupFlags.SQPOLL : 0)
                    | (indexArray == IndexArray.NONE ? SetupFlags.NO_SQARRAY : 0);
        }
    }

    static Ring open(Options options) throws IOException {
        RingArena arena = RingArena.open();
        int fd = -1;
        try {
            if (!arena.ownsItsPages() || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
                throw new UnavailableException("io_uring needs 64-bit little-endian Linux, and native access");
            }
            MemorySegment params = arena.allocate(Params.SIZE, Long.BYTES);
            Params.setFlags(params, 0, options.flags());
            Params.setIdleMillis(params, 0, options.pollMillis());
            fd = Libc.setup(options.depth(), params);
            if (fd < 0) {
                throw refusal(fd, options);
            }
            if ((Params.features(params, 0) & Features.RW_CUR_POS) == 0) {
                throw new UnavailableException("this kernel's io_uring is too old; it takes Linux 5.6");
            }
            return new Ring(arena, fd, options, Params.decode(params, 0));
        } catch (IOException | RuntimeException e) {
            arena.close();
            if (fd >= 0) {
                Libc.close(fd);
            }
            throw e;
        }
    }

    private static IOException refusal(int failure, Options options) {
        String cause = Libc.describe(failure);
        if (failure == -Libc.EPERM || failure == -Libc.EACCES || failure == -Libc.ENOSYS) {
            return new UnavailableException("this kernel forbids or lacks io_uring (" + cause
                    + "); see the sysctl kernel.io_uring_disabled, or the container's seccomp profile");
        }
        if (failure == -Libc.EINVAL && options.flags() != 0) {
            return new UnavailableException("this kernel's io_uring lacks " + SetupFlags.describe(options.flags()));
        }
        return new IOException("cannot set up an io_uring: " + cause);
    }

    private Ring(RingArena arena, int fd, Options options, Params.Value params) {
        this.arena = arena;
        this.fd = fd;
        long arraySize = options.indexArray() == IndexArray.NONE ? 0 : (long) params.sqEntries() * Index.SIZE;
        long cqesSize = (long) params.cqEntries() * Cqe.SIZE;
        long sqRingSize = Math.max(params.sqArray() + arraySize, params.sqFlags() + RingFlags.SIZE);
        MemorySegment sqRing = arena.map(fd, Mapping.SQ_RING.code(), sqRingSize);
        MemorySegment cqRing = arena.map(fd, Mapping.CQ_RING.code(), params.cqes() + cqesSize);
        MemorySegment array = sqRing.asSlice(params.sqArray(), arraySize);
        if (options.indexArray() == IndexArray.FIXED) {
            for (int slot = 0; slot < params.sqEntries(); slot++) {
                Index.encode(array, (long) slot * Index.SIZE, slot);
            }
        }
        regions = new Regions()
                .put("sq", arena.map(fd, Mapping.SQES.code(), (long) params.sqEntries() * Sqe.SIZE))
                .put("array", array)
                .put("sq_head", sqRing.asSlice(params.sqHead(), Count.SIZE))
                .put("sq_tail", sqRing.asSlice(params.sqTail(), Count.SIZE))
                .put("sq_flags", sqRing.asSlice(params.sqFlags(), RingFlags.SIZE))
                .put("cq", cqRing.asSlice(params.cqes(), cqesSize))
                .put("cq_head", cqRing.asSlice(params.cqHead(), Count.SIZE))
                .put("cq_tail", cqRing.asSlice(params.cqTail(), Count.SIZE))
                .put("enter", this::enter);
        boolean postsIndexes = options.indexArray() == IndexArray.POSTED;
        sq = IoUringSubmissionQueue.create(
                new IoUringSq(fd, params.sqEntries(), options.pollMillis() > 0, postsIndexes), regions);
        cq = IoUringCompletionQueue.create(new IoUringCq(fd, params.cqEntries()), regions);
    }

    /** The kernel stops after a request that it cannot read, and takes none while it is short of room. */
    private void enter(MemorySegment message) {
        int flags = message.get(ValueLayout.JAVA_INT, Enter.FLAGS_OFFSET);
        unsubmitted += Enter.toSubmit(message, 0);
        int taken;
        do {
            systemCalls++;
            taken = Libc.enter(fd, unsubmitted, Enter.minComplete(message, 0), flags);
            unsubmitted -= Math.max(taken, 0);
        } while (taken > 0 && unsubmitted > 0);
        if (taken < 0 && taken != -Libc.EINTR && taken != -Libc.EAGAIN && taken != -Libc.EBUSY) {
            String failure = "io_uring_enter failed: " + Libc.describe(taken);
            throw new UncheckedIOException(failure, new IOException(failure));
        }
    }

    IoUringSubmissionQueue sq() {
        return sq;
    }

    IoUringCompletionQueue cq() {
        return cq;
    }

    /** Moves {@link #cq()} to the next completion. If there is none yet, it publishes both queues and sleeps. */
    void awaitNext() {
        while (!cq.next()) {
            cq.publish();
            sq.publish();
            cq.sleep(1);
        }
    }

    /** The memory that is shared with the kernel, by its names in the description. */
    MemorySegment region(String name) {
        return regions.segment(name).asReadOnly();
    }

    /** How often the queues have entered the kernel. */
    long systemCalls() {
        return systemCalls;
    }

    @Override
    public void close() {
        arena.close();
        Libc.close(fd);
    }
}
