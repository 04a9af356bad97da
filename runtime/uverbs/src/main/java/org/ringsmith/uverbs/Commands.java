package org.ringsmith.uverbs;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.IntFunction;
import org.ringsmith.uverbs.abi.Attribute;
import org.ringsmith.uverbs.abi.AttributeId;
import org.ringsmith.uverbs.abi.Command;
import org.ringsmith.uverbs.abi.Destroy;
import org.ringsmith.uverbs.abi.DestroyReply;
import org.ringsmith.uverbs.abi.IoctlHeader;
import org.ringsmith.uverbs.abi.NoOperands;

/** Sends commands to an open device by ioctl, which unlike {@code write} still works after a change of credentials. */
record Commands(Descriptor node, int driverId) {
    private static final long RDMA_VERBS_IOCTL = 0xc0181b01L;
    private static final int MOST_ATTRIBUTES = 4;

    /** Zeroed memory for a request or a reply. */
    static MemorySegment buffer(long byteSize) {
        return Arena.ofAuto().allocate(byteSize, Long.BYTES);
    }

    /** Runs a command that has no operands, and gives its reply. */
    MemorySegment ask(Command command, long replySize, IntFunction<UverbsException> failure) {
        return run(command, buffer(NoOperands.SIZE), replySize, failure);
    }

    /** Runs a command, and gives its reply. {@code failure} words an {@code errno}. */
    MemorySegment run(Command command, MemorySegment request, long replySize, IntFunction<UverbsException> failure) {
        return run(command, request, replySize, MemorySegment.NULL, failure);
    }

    /** The same for a command to whose reply the driver adds a part. */
    MemorySegment run(
            Command command,
            MemorySegment request,
            long replySize,
            MemorySegment driverReply,
            IntFunction<UverbsException> failure) {
        MemorySegment reply = buffer(replySize);
        int errno = send(command, request, reply, driverReply);
        if (errno != 0) {
            throw failure.apply(errno);
        }
        return reply;
    }

    /** Destroys a QP, a CQ or a shared receive queue. */
    void destroy(Command command, int handle, String what) {
        MemorySegment request = buffer(Destroy.SIZE);
        Destroy.encode(request, 0, handle);
        release(command, request, DestroyReply.SIZE, what);
    }

    /** Runs a command that frees something. The kernel has freed all of a device that is gone, and says EIO. */
    void release(Command command, MemorySegment request, long replySize, String what) {
        int errno = send(command, request, buffer(replySize), MemorySegment.NULL);
        if (errno != 0 && errno != Libc.EIO) {
            throw Failures.of("close " + what, errno);
        }
    }

    private int send(Command command, MemorySegment request, MemorySegment reply, MemorySegment driverReply) {
        MemorySegment call = buffer(offsetOf(MOST_ATTRIBUTES));
        int count = add(call, 0, AttributeId.COMMAND, Long.BYTES, command.code());
        count = add(call, count, AttributeId.REQUEST, request.byteSize(), inlineOrAddress(request));
        count = add(call, count, AttributeId.REPLY, reply.byteSize(), reply.address());
        count = add(call, count, AttributeId.DRIVER_REPLY, driverReply.byteSize(), driverReply.address());
        IoctlHeader.encode(call, 0, offsetOf(count), count, driverId);
        try {
            return (int) -node.use(fd -> Libc.ioctl(fd, RDMA_VERBS_IOCTL, call));
        } finally {
            // The call holds only their addresses, which do not keep the collector from freeing them.
            Reference.reachabilityFence(request);
            Reference.reachabilityFence(reply);
            Reference.reachabilityFence(driverReply);
        }
    }

    /** Appends an attribute unless it is empty, and gives the new count. */
    private static int add(MemorySegment call, int count, AttributeId id, long length, long data) {
        if (length == 0) {
            return count;
        }
        Attribute.encode(call, offsetOf(count), id.code(), (int) length, data);
        return count + 1;
    }

    private static int offsetOf(int attribute) {
        return Math.toIntExact(IoctlHeader.SIZE + (long) attribute * Attribute.SIZE);
    }

    private static long inlineOrAddress(MemorySegment request) {
        return request.byteSize() > Long.BYTES
                ? request.address()
                : buffer(Long.BYTES).copyFrom(request).get(JAVA_LONG, 0);
    }
}
