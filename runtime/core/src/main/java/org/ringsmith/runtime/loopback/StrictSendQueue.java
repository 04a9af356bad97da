package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.CustomRequest;
import org.ringsmith.runtime.Destination;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;

/** A send queue that takes just what was granted, and publishes only once its QP is ready. */
final class StrictSendQueue extends StrictQueue<SendQueue> implements SendQueue {
    private final int maxSge;
    private final int maxInline;
    /** Without them, the queue itself says that they are unsupported. */
    private final boolean hasHeaders;

    StrictSendQueue(SendQueue queue, QpLimits limits, QpState state, MemorySegment.Scope rings) {
        super(queue, limits.sendDepth(), state, rings);
        this.maxSge = limits.maxSendSge();
        this.maxInline = limits.maxInline();
        this.hasHeaders = Capacity.hasHeaders(queue);
    }

    @Override
    void ring() {
        if (!state.ready && !state.failed) {
            throw new IllegalStateException("cannot ring the doorbell. Connect a QP before publishing sends");
        }
        state.announced = true;
    }

    private boolean fits(SgeList sges) {
        return sges.count() <= maxSge;
    }

    private boolean fitsAtomic(SgeList sges) {
        return fits(sges) && sges.count() == 1 && sges.length(0) == Long.BYTES;
    }

    private boolean fitsInline(int length) {
        return length <= maxInline;
    }

    @Override
    public int send(long wrId, int flags, long addr, int length, int lkey) {
        return admits(maxSge > 0) ? counted(queue.send(wrId, flags, addr, length, lkey)) : refusal();
    }

    @Override
    public int send(long wrId, int flags, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.send(wrId, flags, sges)) : refusal();
    }

    @Override
    public int sendInline(long wrId, int flags, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length)) ? counted(queue.sendInline(wrId, flags, from, offset, length)) : refusal();
    }

    @Override
    public int sendWithImm(long wrId, int flags, int imm, long addr, int length, int lkey) {
        return admits(maxSge > 0) ? counted(queue.sendWithImm(wrId, flags, imm, addr, length, lkey)) : refusal();
    }

    @Override
    public int sendWithImm(long wrId, int flags, int imm, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.sendWithImm(wrId, flags, imm, sges)) : refusal();
    }

    @Override
    public int sendWithImmInline(long wrId, int flags, int imm, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length))
                ? counted(queue.sendWithImmInline(wrId, flags, imm, from, offset, length))
                : refusal();
    }

    @Override
    public int sendWithInv(long wrId, int flags, int invalidateRkey, long addr, int length, int lkey) {
        return admits(maxSge > 0)
                ? counted(queue.sendWithInv(wrId, flags, invalidateRkey, addr, length, lkey))
                : refusal();
    }

    @Override
    public int sendWithInv(long wrId, int flags, int invalidateRkey, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.sendWithInv(wrId, flags, invalidateRkey, sges)) : refusal();
    }

    @Override
    public int sendWithInvInline(
            long wrId, int flags, int invalidateRkey, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length))
                ? counted(queue.sendWithInvInline(wrId, flags, invalidateRkey, from, offset, length))
                : refusal();
    }

    @Override
    public int rdmaWrite(long wrId, int flags, long remoteAddr, int rkey, long addr, int length, int lkey) {
        return admits(maxSge > 0)
                ? counted(queue.rdmaWrite(wrId, flags, remoteAddr, rkey, addr, length, lkey))
                : refusal();
    }

    @Override
    public int rdmaWrite(long wrId, int flags, long remoteAddr, int rkey, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.rdmaWrite(wrId, flags, remoteAddr, rkey, sges)) : refusal();
    }

    @Override
    public int rdmaWriteInline(
            long wrId, int flags, long remoteAddr, int rkey, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length))
                ? counted(queue.rdmaWriteInline(wrId, flags, remoteAddr, rkey, from, offset, length))
                : refusal();
    }

    @Override
    public int rdmaWriteWithImm(
            long wrId, int flags, long remoteAddr, int rkey, int imm, long addr, int length, int lkey) {
        return admits(maxSge > 0)
                ? counted(queue.rdmaWriteWithImm(wrId, flags, remoteAddr, rkey, imm, addr, length, lkey))
                : refusal();
    }

    @Override
    public int rdmaWriteWithImm(long wrId, int flags, long remoteAddr, int rkey, int imm, SgeList sges) {
        return admits(fits(sges))
                ? counted(queue.rdmaWriteWithImm(wrId, flags, remoteAddr, rkey, imm, sges))
                : refusal();
    }

    @Override
    public int rdmaWriteWithImmInline(
            long wrId, int flags, long remoteAddr, int rkey, int imm, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length))
                ? counted(queue.rdmaWriteWithImmInline(wrId, flags, remoteAddr, rkey, imm, from, offset, length))
                : refusal();
    }

    @Override
    public int rdmaRead(long wrId, int flags, long remoteAddr, int rkey, long addr, int length, int lkey) {
        return admits(maxSge > 0)
                ? counted(queue.rdmaRead(wrId, flags, remoteAddr, rkey, addr, length, lkey))
                : refusal();
    }

    @Override
    public int rdmaRead(long wrId, int flags, long remoteAddr, int rkey, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.rdmaRead(wrId, flags, remoteAddr, rkey, sges)) : refusal();
    }

    @Override
    public int atomicFetchAndAdd(
            long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long addr, int length, int lkey) {
        return admits(maxSge > 0 && length == Long.BYTES)
                ? counted(queue.atomicFetchAndAdd(wrId, flags, remoteAddr, rkey, compareAdd, addr, length, lkey))
                : refusal();
    }

    @Override
    public int atomicFetchAndAdd(long wrId, int flags, long remoteAddr, int rkey, long compareAdd, SgeList sges) {
        return admits(fitsAtomic(sges))
                ? counted(queue.atomicFetchAndAdd(wrId, flags, remoteAddr, rkey, compareAdd, sges))
                : refusal();
    }

    @Override
    public int atomicCmpAndSwp(
            long wrId,
            int flags,
            long remoteAddr,
            int rkey,
            long compareAdd,
            long swap,
            long addr,
            int length,
            int lkey) {
        return admits(maxSge > 0 && length == Long.BYTES)
                ? counted(queue.atomicCmpAndSwp(wrId, flags, remoteAddr, rkey, compareAdd, swap, addr, length, lkey))
                : refusal();
    }

    @Override
    public int atomicCmpAndSwp(
            long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long swap, SgeList sges) {
        return admits(fitsAtomic(sges))
                ? counted(queue.atomicCmpAndSwp(wrId, flags, remoteAddr, rkey, compareAdd, swap, sges))
                : refusal();
    }

    @Override
    public int localInv(long wrId, int flags, int invalidateRkey) {
        return admits(true) ? counted(queue.localInv(wrId, flags, invalidateRkey)) : refusal();
    }

    @Override
    public int sendTo(long wrId, int flags, Destination to, long addr, int length, int lkey) {
        return admits(maxSge > 0) ? counted(queue.sendTo(wrId, flags, to, addr, length, lkey)) : refusal();
    }

    @Override
    public int sendTo(long wrId, int flags, Destination to, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.sendTo(wrId, flags, to, sges)) : refusal();
    }

    @Override
    public int sendToInline(long wrId, int flags, Destination to, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length))
                ? counted(queue.sendToInline(wrId, flags, to, from, offset, length))
                : refusal();
    }

    @Override
    public int sendToWithImm(long wrId, int flags, Destination to, int imm, long addr, int length, int lkey) {
        return admits(maxSge > 0) ? counted(queue.sendToWithImm(wrId, flags, to, imm, addr, length, lkey)) : refusal();
    }

    @Override
    public int sendToWithImm(long wrId, int flags, Destination to, int imm, SgeList sges) {
        return admits(fits(sges)) ? counted(queue.sendToWithImm(wrId, flags, to, imm, sges)) : refusal();
    }

    @Override
    public int sendToWithImmInline(
            long wrId, int flags, Destination to, int imm, MemorySegment from, long offset, int length) {
        return admits(fitsInline(length))
                ? counted(queue.sendToWithImmInline(wrId, flags, to, imm, from, offset, length))
                : refusal();
    }

    @Override
    public int sendWithHeader(
            long wrId,
            int flags,
            MemorySegment header,
            long headerOffset,
            int headerLength,
            long addr,
            int length,
            int lkey) {
        return admits(!hasHeaders || (fitsInline(headerLength) && maxSge > 0))
                ? counted(queue.sendWithHeader(wrId, flags, header, headerOffset, headerLength, addr, length, lkey))
                : refusal();
    }

    @Override
    public int sendWithHeader(
            long wrId, int flags, MemorySegment header, long headerOffset, int headerLength, SgeList sges) {
        return admits(!hasHeaders || (fitsInline(headerLength) && fits(sges)))
                ? counted(queue.sendWithHeader(wrId, flags, header, headerOffset, headerLength, sges))
                : refusal();
    }

    @Override
    public int custom(long wrId, int flags, CustomRequest request) {
        return admits(true) ? counted(queue.custom(wrId, flags, request)) : refusal();
    }

    @Override
    public void setOperand(String name, long value) {
        queue.setOperand(name, value);
    }

    @Override
    public void resetOperands() {
        queue.resetOperands();
    }
}
