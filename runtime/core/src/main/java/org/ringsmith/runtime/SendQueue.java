package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;

/**
 * The send queue of a QP. Each method appends one request and returns a {@link Post} code; {@code flags} are {@link
 * SendFlags}. An immediate is the number whose big-endian bytes go on the wire. Lengths, keys and addresses are unsigned.
 *
 * <p>The forms with one buffer are the fastest. Inline bytes and headers are copied into the ring before the method
 * returns. Only some devices take a header; the others give {@link Post#UNSUPPORTED}.
 *
 * <p>A datagram QP takes only the methods that have a {@link Destination}, and a connected QP only the others.
 */
public interface SendQueue extends WorkQueue {
    /** Appends a send, with one buffer. */
    int send(long wrId, int flags, long addr, int length, int lkey);

    /** Appends a send, with a list of buffers. */
    int send(long wrId, int flags, SgeList sges);

    /** Appends a send, with inline bytes. */
    int sendInline(long wrId, int flags, MemorySegment from, long offset, int length);

    /** Appends a send with an immediate, with one buffer. */
    int sendWithImm(long wrId, int flags, int imm, long addr, int length, int lkey);

    /** Appends a send with an immediate, with a list of buffers. */
    int sendWithImm(long wrId, int flags, int imm, SgeList sges);

    /** Appends a send with an immediate, with inline bytes. */
    int sendWithImmInline(long wrId, int flags, int imm, MemorySegment from, long offset, int length);

    /** Appends a send that invalidates a key of the peer, with one buffer. */
    int sendWithInv(long wrId, int flags, int invalidateRkey, long addr, int length, int lkey);

    /** Appends a send that invalidates a key of the peer, with a list of buffers. */
    int sendWithInv(long wrId, int flags, int invalidateRkey, SgeList sges);

    /** Appends a send that invalidates a key of the peer, with inline bytes. */
    int sendWithInvInline(long wrId, int flags, int invalidateRkey, MemorySegment from, long offset, int length);

    /** Appends a write, with one buffer. */
    int rdmaWrite(long wrId, int flags, long remoteAddr, int rkey, long addr, int length, int lkey);

    /** Appends a write, with a list of buffers. */
    int rdmaWrite(long wrId, int flags, long remoteAddr, int rkey, SgeList sges);

    /** Appends a write, with inline bytes. */
    int rdmaWriteInline(long wrId, int flags, long remoteAddr, int rkey, MemorySegment from, long offset, int length);

    /** Appends a write with an immediate, with one buffer. */
    int rdmaWriteWithImm(long wrId, int flags, long remoteAddr, int rkey, int imm, long addr, int length, int lkey);

    /** Appends a write with an immediate, with a list of buffers. */
    int rdmaWriteWithImm(long wrId, int flags, long remoteAddr, int rkey, int imm, SgeList sges);

    /** Appends a write with an immediate, with inline bytes. */
    int rdmaWriteWithImmInline(
            long wrId, int flags, long remoteAddr, int rkey, int imm, MemorySegment from, long offset, int length);

    /** Appends a read, with one buffer. */
    int rdmaRead(long wrId, int flags, long remoteAddr, int rkey, long addr, int length, int lkey);

    /** Appends a read, with a list of buffers. */
    int rdmaRead(long wrId, int flags, long remoteAddr, int rkey, SgeList sges);

    /** Appends a fetch-and-add, with one buffer. */
    int atomicFetchAndAdd(
            long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long addr, int length, int lkey);

    /** Appends a fetch-and-add, with a list of buffers. */
    int atomicFetchAndAdd(long wrId, int flags, long remoteAddr, int rkey, long compareAdd, SgeList sges);

    /** Appends a compare-and-swap, with one buffer. */
    int atomicCmpAndSwp(
            long wrId,
            int flags,
            long remoteAddr,
            int rkey,
            long compareAdd,
            long swap,
            long addr,
            int length,
            int lkey);

    /** Appends a compare-and-swap, with a list of buffers. */
    int atomicCmpAndSwp(long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long swap, SgeList sges);

    /** Appends the invalidation of a local key. */
    int localInv(long wrId, int flags, int invalidateRkey);

    /** Appends a datagram, with one buffer. */
    default int sendTo(long wrId, int flags, Destination to, long addr, int length, int lkey) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a datagram, with a list of buffers. */
    default int sendTo(long wrId, int flags, Destination to, SgeList sges) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a datagram, with inline bytes. */
    default int sendToInline(long wrId, int flags, Destination to, MemorySegment from, long offset, int length) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a datagram with an immediate, with one buffer. */
    default int sendToWithImm(long wrId, int flags, Destination to, int imm, long addr, int length, int lkey) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a datagram with an immediate, with a list of buffers. */
    default int sendToWithImm(long wrId, int flags, Destination to, int imm, SgeList sges) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a datagram with an immediate, with inline bytes. */
    default int sendToWithImmInline(
            long wrId, int flags, Destination to, int imm, MemorySegment from, long offset, int length) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a send of an inline header, followed by one buffer. */
    default int sendWithHeader(
            long wrId,
            int flags,
            MemorySegment header,
            long headerOffset,
            int headerLength,
            long addr,
            int length,
            int lkey) {
        return refuse(Post.UNSUPPORTED);
    }

    /** Appends a send of an inline header, followed by a list of buffers. */
    default int sendWithHeader(
            long wrId, int flags, MemorySegment header, long headerOffset, int headerLength, SgeList sges) {
        return refuse(Post.UNSUPPORTED);
    }

    /**
     * Appends a request of a kind that only this device has. The function is given the generated queue, which it may cast,
     * even if this queue is a wrapper around it, as those of the strict loopback are.
     */
    default int custom(long wrId, int flags, CustomRequest request) {
        return request.appendTo(this, wrId, flags);
    }

    /**
     * Sets an operand that the device's description adds to its requests. It has its default at first, and a value
     * holds for every request that is appended until it is set again or reset. Posting a request that has its own {@link
     * SendRequest#operand} resets them all.
     *
     * @param name as in the description
     * @throws IllegalArgumentException if the description adds no such operand
     */
    default void setOperand(String name, long value) {
        throw new IllegalArgumentException("this device adds no operand '" + name + "' to its requests");
    }

    /** Gives each operand that the description adds its default again. */
    default void resetOperands() {}

    /**
     * Appends a list's requests in order, up to the first that is refused, and publishes those before it. {@link
     * SendList#posted()} then tells how far it came, also if this throws.
     *
     * @return {@link Post#OK}, or the code of the request that was refused
     */
    default int postSend(SendList list) {
        return list.postTo(this, 0);
    }

    /** Posts a list from the request at {@code from} on: after {@link Post#FULL}, pass {@link SendList#posted()}. */
    default int postSend(SendList list, int from) {
        return list.postTo(this, from);
    }

    /** Makes a builder for this queue. Keep it: it serves any number of batches. */
    default SendBuilder newBuilder() {
        return new SendBuilder(this, null);
    }
}
