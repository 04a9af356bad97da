package org.ringsmith.runtime.support;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SgeList;

/** Stands in a QP whose description has no send queue, and refuses every request. */
public final class NoSendQueue implements SendQueue {
    /** Makes one; it has no state. */
    public NoSendQueue() {}

    @Override
    public int send(long wrId, int flags, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int send(long wrId, int flags, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendInline(long wrId, int flags, MemorySegment from, long offset, int length) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendWithImm(long wrId, int flags, int imm, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendWithImm(long wrId, int flags, int imm, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendWithImmInline(long wrId, int flags, int imm, MemorySegment from, long offset, int length) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendWithInv(long wrId, int flags, int invalidateRkey, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendWithInv(long wrId, int flags, int invalidateRkey, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int sendWithInvInline(
            long wrId, int flags, int invalidateRkey, MemorySegment from, long offset, int length) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaWrite(long wrId, int flags, long remoteAddr, int rkey, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaWrite(long wrId, int flags, long remoteAddr, int rkey, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaWriteInline(
            long wrId, int flags, long remoteAddr, int rkey, MemorySegment from, long offset, int length) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaWriteWithImm(
            long wrId, int flags, long remoteAddr, int rkey, int imm, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaWriteWithImm(long wrId, int flags, long remoteAddr, int rkey, int imm, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaWriteWithImmInline(
            long wrId, int flags, long remoteAddr, int rkey, int imm, MemorySegment from, long offset, int length) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaRead(long wrId, int flags, long remoteAddr, int rkey, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int rdmaRead(long wrId, int flags, long remoteAddr, int rkey, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int atomicFetchAndAdd(
            long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long addr, int length, int lkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int atomicFetchAndAdd(long wrId, int flags, long remoteAddr, int rkey, long compareAdd, SgeList sges) {
        return Post.UNSUPPORTED;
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
        return Post.UNSUPPORTED;
    }

    @Override
    public int atomicCmpAndSwp(
            long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long swap, SgeList sges) {
        return Post.UNSUPPORTED;
    }

    @Override
    public int localInv(long wrId, int flags, int invalidateRkey) {
        return Post.UNSUPPORTED;
    }

    @Override
    public void publish() {}

    @Override
    public void abort() {}

    @Override
    public void enterError() {}

    @Override
    public int refuse(int code) {
        return code;
    }
}
