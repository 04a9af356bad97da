package org.ringsmith.examples.real.checks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.runtime.WcStatus.GENERAL_ERR;
import static org.ringsmith.runtime.WcStatus.SUCCESS;
import static org.ringsmith.runtime.WcStatus.WR_FLUSH_ERR;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RdmaDevice;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SharedRecvQueue;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.loopback.Loopback;

/** An open device, and the QPs of one {@link Parity} check. */
final class Rig implements AutoCloseable {
    static final int DEPTH = 7;
    static final QpLimits LIMITS = QpLimits.of(DEPTH);
    static final int QKEY = 0x1111;
    /** For a peer that will not answer. */
    static final RetryPolicy IMPATIENT = RetryPolicy.DEFAULT.withRetries(1, Duration.ofMillis(2));

    private static final int SIZE = 8192;

    final RdmaDevice device;
    final Arena arena = Arena.ofShared();

    private final Set<WcStatus> uncoded;

    Rig(RdmaDevice device, Set<WcStatus> uncoded) {
        this.device = device;
        this.uncoded = uncoded;
    }

    /** A reliable QP that is not connected yet. */
    Side side() {
        return side(LIMITS, 63);
    }

    Side side(QpLimits limits, int cqDepth) {
        return new Side(cqDepth, cq -> device.createQp(limits, cq, cq));
    }

    Side datagramSide(int cqDepth) {
        return new Side(cqDepth, cq -> device.createDatagramQp(LIMITS, QKEY, cq, cq));
    }

    Side sharingSide(SharedRecvQueue srq) {
        return new Side(63, cq -> device.createQp(LIMITS, cq, cq, srq));
    }

    /** Gives the device the time for all that it is going to do, before a check that something has not happened. */
    void settle() throws InterruptedException {
        if (device instanceof Loopback loopback) {
            while (loopback.progress() > 0) {
                Thread.onSpinWait();
            }
        } else {
            Thread.sleep(200);
        }
    }

    /** How many requests are appended before the first that finds the queue full. */
    static int room(IntSupplier append) {
        int taken = 0;
        int code = append.getAsInt();
        for (; code == Post.OK; code = append.getAsInt()) {
            taken++;
        }
        expectCode(code, Post.FULL);
        return taken;
    }

    static void expectCode(int code, int expected) {
        expectEqual(Post.name(code), Post.name(expected));
    }

    @Override
    public void close() {
        device.close();
        arena.close();
    }

    /** A QP with its own completion queue and buffer. Its requests carry the buffer's first word, and land in the second. */
    final class Side {
        static final long WORD = 0x0102_0304_0506_0708L;

        final CompletionQueue cq;
        final QueuePair qp;
        final SendQueue sq;
        final MemorySegment buffer = arena.allocate(SIZE, 4096);
        final long addr = buffer.address();
        final long inbox = addr + Long.BYTES;
        final MemoryRegion region = device.register(buffer);
        final int lkey = region.lkey();

        Side(int cqDepth, Function<CompletionQueue, QueuePair> create) {
            cq = device.createCq(cqDepth);
            qp = create.apply(cq);
            sq = qp.sendQueue();
            buffer.set(ValueLayout.JAVA_LONG, 0, WORD);
        }

        QpAddress address() {
            return device.address(qp);
        }

        /** Connects both ways, and returns the other. */
        Side join(Side other) {
            return join(other, RetryPolicy.DEFAULT);
        }

        Side join(Side other, RetryPolicy retries) {
            device.connect(qp, other.address(), retries);
            device.connect(other.qp, address(), retries);
            return other;
        }

        /** Publishes the request that gave this code. */
        void post(int code) {
            expectCode(code, Post.OK);
            sq.publish();
        }

        int write(long wrId, int flags, Side to) {
            return sq.rdmaWrite(wrId, flags, to.inbox, to.region.rkey(), addr, Long.BYTES, lkey);
        }

        int send(long wrId, int flags) {
            return sq.send(wrId, flags, addr, Long.BYTES, lkey);
        }

        void receive(long wrId) {
            receive(qp.recvQueue(), wrId, SIZE - Long.BYTES);
        }

        void receive(RecvQueue queue, long wrId, int length) {
            expectCode(queue.recv(wrId, inbox, length, lkey), Post.OK);
            queue.publish();
        }

        long received() {
            return buffer.get(ValueLayout.JAVA_LONG, Long.BYTES);
        }

        private WcStatus next(long wrId) throws InterruptedException {
            expect(cq.awaitNext(30, SECONDS), "the completion of request " + wrId);
            cq.publish();
            expectEqual(cq.wrId(), wrId);
            return cq.status();
        }

        void ended(long wrId, WcStatus status) throws InterruptedException {
            expectEqual(next(wrId), uncoded.contains(status) ? GENERAL_ERR : status);
        }

        /** For a failure whose status depends on the device and the kernel. */
        void failed(long wrId) throws InterruptedException {
            WcStatus status = next(wrId);
            expect(status != SUCCESS && status != WR_FLUSH_ERR, "a failure, not " + status);
        }

        /** Takes all the completions that are going to come, and gives their ids. It does not publish. */
        List<Long> rest() throws InterruptedException {
            settle();
            List<Long> ids = new ArrayList<>();
            while (cq.next()) {
                ids.add(cq.wrId());
            }
            return ids;
        }

        void expectNoMore() throws InterruptedException {
            expectEqual(rest(), List.of());
        }
    }
}
