package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expect;
import static org.ringsmith.examples.real.checks.Checks.expectEqual;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.MemoryRegion;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.SendFlags;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.uverbs.UverbsCq;
import org.ringsmith.uverbs.UverbsDevice;
import org.ringsmith.uverbs.UverbsQp;

/** A QP under test, with its own completion queue. Its buffer starts out with random bytes of its own. */
final class End {
    static final int SIZE = 16 * 1024;
    static final QpLimits LIMITS = QpLimits.of(16).withSges(2, 2).withInline(64);

    final UverbsCq cq;
    final UverbsQp qp;
    final MemoryRegion region;
    final SendQueue sq;
    final long addr;
    final int lkey;
    final int rkey;
    /** What the buffer should hold. */
    final MemorySegment model;

    End(UverbsDevice device, Arena arena, QpLimits limits, int seed) {
        this(device, arena, seed, queue -> device.openQp(limits, queue, queue));
    }

    End(UverbsDevice device, Arena arena, int seed, Function<UverbsCq, UverbsQp> open) {
        byte[] bytes = new byte[SIZE];
        new Random(seed).nextBytes(bytes);
        model = MemorySegment.ofArray(bytes);
        region = device.register(arena.allocate(SIZE, 4096).copyFrom(model));
        cq = device.openCq(63);
        qp = open.apply(cq);
        sq = qp.queues().sendQueue();
        addr = region.segment().address();
        lkey = region.lkey();
        rkey = region.rkey();
    }

    /** Publishes the request that gave this code. */
    void post(int code) {
        expectEqual(code, Post.OK);
        sq.publish();
    }

    /** Appends a signalled write between the same offsets of two buffers. */
    int write(long wrId, End to, int offset, int length) {
        return sq.rdmaWrite(wrId, SendFlags.SIGNALED, to.addr + offset, to.rkey, addr + offset, length, lkey);
    }

    void postReceive(long wrId, int offset, int length) {
        expectEqual(qp.queues().recvQueue().recv(wrId, addr + offset, length, lkey), Post.OK);
        qp.queues().recvQueue().publish();
    }

    CompletionQueue next() throws InterruptedException {
        CompletionQueue queue = cq.queue();
        expect(queue.awaitNext(30, TimeUnit.SECONDS), "a completion");
        queue.publish();
        expectEqual(queue.qpNum(), qp.queues().qpNum());
        return queue;
    }

    CompletionQueue ended(long wrId, WcStatus status) throws InterruptedException {
        CompletionQueue wc = next();
        expectEqual(wc.status(), status);
        expectEqual(wc.wrId(), wrId);
        return wc;
    }

    CompletionQueue completed(long wrId, WcOpcode opcode) throws InterruptedException {
        CompletionQueue wc = ended(wrId, WcStatus.SUCCESS);
        expectEqual(wc.opcode(), opcode);
        return wc;
    }

    /** Notes that these bytes should have come from the other end. */
    void shouldHold(int offset, End from, int fromOffset, int length) {
        MemorySegment.copy(from.model, fromOffset, model, offset, length);
    }

    void shouldHold(int offset, long value) {
        model.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
    }

    /** Compares the whole buffer, so that a byte too many is found too. */
    void verify() {
        long wrong = region.segment().mismatch(model);
        if (wrong >= 0) {
            throw new AssertionError("byte " + wrong + " of the buffer is wrong");
        }
        expect(!cq.queue().next(), "no further completion");
    }
}
