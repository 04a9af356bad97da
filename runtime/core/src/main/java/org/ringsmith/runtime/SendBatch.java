package org.ringsmith.runtime;

/**
 * The requests that a {@link SendList} and a {@link SendBuilder} both take. Each method starts a request, and its data
 * follows on the result:
 *
 * {@snippet :
 * batch.rdmaWrite(1, 0, remoteAddr, rkey).sge(header, 64, lkey).sge(body, 4096, lkey);
 * batch.send(2, SendFlags.SIGNALED).inline(message, 0, 32);
 * }
 *
 * <p>A request that is given no data has an empty list of buffers. The operands are those of {@link SendQueue}.
 */
public abstract sealed class SendBatch permits SendList, SendBuilder {
    SendBatch() {}

    /** A holder for the next request. */
    abstract SendRequest next();

    /** Starts a send. */
    public final SendRequest send(long wrId, int flags) {
        return next().reset(SendRequest.SEND, wrId, flags);
    }

    /** Starts a send with an immediate. */
    public final SendRequest sendWithImm(long wrId, int flags, int imm) {
        return next().reset(SendRequest.SEND_WITH_IMM, wrId, flags).imm(imm);
    }

    /** Starts a send that invalidates a key of the peer. */
    public final SendRequest sendWithInv(long wrId, int flags, int invalidateRkey) {
        return next().reset(SendRequest.SEND_WITH_INV, wrId, flags).invalidateRkey(invalidateRkey);
    }

    /** Starts a send whose inline bytes are a header, which goes before its buffers. Only some devices have it. */
    public final SendRequest sendWithHeader(long wrId, int flags) {
        return next().reset(SendRequest.SEND_WITH_HEADER, wrId, flags);
    }

    /** Starts a datagram. */
    public final SendRequest sendTo(long wrId, int flags, Destination to) {
        return next().reset(SendRequest.SEND_TO, wrId, flags).to(to);
    }

    /** Starts a datagram with an immediate. */
    public final SendRequest sendToWithImm(long wrId, int flags, Destination to, int imm) {
        return next().reset(SendRequest.SEND_TO_WITH_IMM, wrId, flags).to(to).imm(imm);
    }

    /** Starts a write. */
    public final SendRequest rdmaWrite(long wrId, int flags, long remoteAddr, int rkey) {
        return next().reset(SendRequest.RDMA_WRITE, wrId, flags).remote(remoteAddr, rkey);
    }

    /** Starts a write with an immediate. */
    public final SendRequest rdmaWriteWithImm(long wrId, int flags, long remoteAddr, int rkey, int imm) {
        return next().reset(SendRequest.RDMA_WRITE_WITH_IMM, wrId, flags)
                .remote(remoteAddr, rkey)
                .imm(imm);
    }

    /** Starts a read. With inline data it is refused as {@link Post#INVALID}. */
    public final SendRequest rdmaRead(long wrId, int flags, long remoteAddr, int rkey) {
        return next().reset(SendRequest.RDMA_READ, wrId, flags).remote(remoteAddr, rkey);
    }

    /** Starts a fetch-and-add. With inline data it is refused as {@link Post#INVALID}. */
    public final SendRequest atomicFetchAndAdd(long wrId, int flags, long remoteAddr, int rkey, long compareAdd) {
        return next().reset(SendRequest.ATOMIC_FETCH_AND_ADD, wrId, flags)
                .remote(remoteAddr, rkey)
                .compareAdd(compareAdd);
    }

    /** Starts a compare-and-swap. With inline data it is refused as {@link Post#INVALID}. */
    public final SendRequest atomicCmpAndSwp(
            long wrId, int flags, long remoteAddr, int rkey, long compareAdd, long swap) {
        return next().reset(SendRequest.ATOMIC_CMP_AND_SWP, wrId, flags)
                .remote(remoteAddr, rkey)
                .compareAdd(compareAdd)
                .swap(swap);
    }

    /** Starts the invalidation of a local key. It takes no data; with any it is refused as {@link Post#INVALID}. */
    public final SendRequest localInv(long wrId, int flags, int invalidateRkey) {
        return next().reset(SendRequest.LOCAL_INV, wrId, flags).invalidateRkey(invalidateRkey);
    }

    /**
     * Starts a request of a kind that only this device has. The function supplies all its operands but the id and the
     * flags; with data set on the result, it is refused as {@link Post#INVALID}.
     *
     * {@snippet :
     * batch.custom(3, 0, (queue, wrId, flags) -> ((AcmeSendQueue) queue).prefetch(wrId, flags, addr));
     * }
     */
    public final SendRequest custom(long wrId, int flags, CustomRequest request) {
        return next().reset(SendRequest.CUSTOM, wrId, flags).custom(request);
    }
}
