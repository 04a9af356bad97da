package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.AddressHandle;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.RecvQueue;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WorkQueue;
import org.ringsmith.runtime.support.NoRecvQueue;

/**
 * Measures unused queues, and leaves them empty. A context ignores the settings that it lacks, so only posting shows what a
 * queue takes.
 */
final class Capacity {
    /** More buffers or bytes than any entry has room for. */
    private static final int MOST_IN_AN_ENTRY = 1 << 16;

    /** A description may take only short buffers, or only whole pages. */
    private static final List<Integer> LENGTHS = List.of(64, 1 << 12, 1 << 16);

    private static final long ADDRESS = 1 << 16;
    private static final Destination SOMEWHERE = new Destination(AddressHandle.ofWords(), 2, 1);

    private Capacity() {}

    /** How many receives of that many buffers it takes, up to {@code wanted}. */
    static int of(RecvQueue queue, int wanted, int buffers) {
        return withBuffers(queue, wanted, buffers, sges -> queue.recv(0, sges) == Post.OK);
    }

    /**
     * What a QP's queues fall short of, and by which settings they are told of it. Null if they take all that was asked for, as
     * far as plain sends, writes and receives can show it.
     */
    static @Nullable String shortfall(QueuePair qp, QpLimits limits) {
        SendQueue sq = qp.sendQueue();
        int depth = limits.sendDepth();
        // A queue that takes none of these has only other kinds of request.
        if (sends(sq, 1, 1) > 0) {
            int listed = sends(sq, depth, limits.maxSendSge());
            if (listed < depth) {
                return takes(listed, "sends of " + buffers(limits.maxSendSge()), "sq_depth and max_send_sge");
            }
            int inline = limits.maxInline() == 0 ? depth : inlineSends(sq, depth, limits.maxInline());
            if (inline < depth) {
                return takes(inline, "sends of " + limits.maxInline() + " inline bytes", "sq_depth and max_inline");
            }
        }
        int receives = qp.recvQueue() instanceof NoRecvQueue
                ? limits.recvDepth()
                : of(qp.recvQueue(), limits.recvDepth(), limits.maxRecvSge());
        return receives < limits.recvDepth()
                ? takes(receives, "receives of " + buffers(limits.maxRecvSge()), "rq_depth and max_recv_sge")
                : null;
    }

    static String buffers(int count) {
        return count + (count == 1 ? " buffer" : " buffers");
    }

    static String takes(long count, String what, String settings) {
        return "it takes " + count + " " + what + ". Ask for less, or let the description size the queue by "
                + settings;
    }

    static boolean hasHeaders(SendQueue queue) {
        int code = queue.sendWithHeader(0, SIGNALED, MemorySegment.NULL, 0, 0, new SgeList());
        queue.abort();
        return code != Post.UNSUPPORTED;
    }

    private static int sends(SendQueue queue, int wanted, int buffers) {
        return withBuffers(
                queue,
                wanted,
                buffers,
                sges -> queue.send(0, SIGNALED, sges) == Post.OK
                        || queue.sendTo(0, SIGNALED, SOMEWHERE, sges) == Post.OK
                        || queue.rdmaWrite(0, SIGNALED, ADDRESS, 1, sges) == Post.OK);
    }

    private static int inlineSends(SendQueue queue, int wanted, int length) {
        if (length > MOST_IN_AN_ENTRY) {
            return 0;
        }
        MemorySegment bytes = MemorySegment.ofArray(new byte[length]);
        return count(
                queue,
                wanted,
                () -> queue.sendInline(0, SIGNALED, bytes, 0, length) == Post.OK
                        || queue.sendToInline(0, SIGNALED, SOMEWHERE, bytes, 0, length) == Post.OK
                        || queue.rdmaWriteInline(0, SIGNALED, ADDRESS, 1, bytes, 0, length) == Post.OK);
    }

    private static int withBuffers(WorkQueue queue, int wanted, int buffers, Predicate<SgeList> append) {
        for (int length : LENGTHS) {
            SgeList sges = new SgeList();
            for (int i = 0; i < Math.min(buffers, MOST_IN_AN_ENTRY); i++) {
                sges.add(ADDRESS, length, 1);
            }
            int taken = count(queue, wanted, () -> append.test(sges));
            if (taken > 0) {
                return taken;
            }
        }
        return buffers == 0 ? withBuffers(queue, wanted, 1, append) : 0;
    }

    private static int count(WorkQueue queue, int wanted, BooleanSupplier append) {
        int taken = 0;
        while (taken < wanted && append.getAsBoolean()) {
            taken++;
        }
        queue.abort();
        return taken;
    }
}
