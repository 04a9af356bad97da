package org.ringsmith.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One request of a {@link SendList} or a {@link SendBuilder}. Its data is either buffers or inline bytes. Only {@link
 * SendBatch#sendWithHeader} takes both; any other with both is refused as {@link Post#INVALID}. Every setter returns
 * this, and one for an operand that the request's kind lacks has no effect.
 *
 * <p>A list's request can be changed and posted again until the list is cleared. A builder's is valid only until the
 * next one starts.
 */
public final class SendRequest {
    static final int SEND = 0;
    static final int SEND_WITH_IMM = 1;
    static final int SEND_WITH_INV = 2;
    static final int RDMA_WRITE = 3;
    static final int RDMA_WRITE_WITH_IMM = 4;
    static final int RDMA_READ = 5;
    static final int ATOMIC_FETCH_AND_ADD = 6;
    static final int ATOMIC_CMP_AND_SWP = 7;
    static final int LOCAL_INV = 8;
    static final int CUSTOM = 9;
    static final int SEND_TO = 10;
    static final int SEND_TO_WITH_IMM = 11;
    static final int SEND_WITH_HEADER = 12;

    private static final Destination NOWHERE = new Destination(AddressHandle.ofWords(), 0, 0);

    private final SgeList sges = new SgeList();
    private final InlinePieces pieces;
    private int kind;
    private boolean inline;
    private long wrId;
    private int flags;
    private long remoteAddr;
    private int rkey;
    private int imm;
    private int invalidateRkey;
    private long compareAdd;
    private long swap;
    private Destination to = NOWHERE;
    private @Nullable NamedNumbers added;
    private @Nullable CustomRequest custom;

    SendRequest(boolean copiesInlineAtOnce) {
        pieces = new InlinePieces(copiesInlineAtOnce);
    }

    /** Adds a buffer. The length is unsigned. */
    public SendRequest sge(long addr, int length, int lkey) {
        sges.add(addr, length, lkey);
        return this;
    }

    /** Adds all the buffers of a list, which can be refilled at once. */
    public SendRequest sges(SgeList buffers) {
        sges.addAll(buffers);
        return this;
    }

    /**
     * Adds a piece of inline data; the pieces are joined in order. A list reads the bytes each time that it is posted.
     * A builder has read them when this returns. More than 1 MiB in all is refused as {@link Post#INVALID}.
     *
     * @throws IndexOutOfBoundsException if the piece is not inside {@code from}
     */
    public SendRequest inline(MemorySegment from, long offset, int length) {
        if (!inline) {
            pieces.clear();
            inline = true;
        }
        pieces.add(from, offset, length);
        return this;
    }

    /** Drops the buffers and the inline data, so that others can be added. */
    public SendRequest clearData() {
        sges.clear();
        inline = false;
        return this;
    }

    /** The id that its completion will carry. */
    public long wrId() {
        return wrId;
    }

    /** Sets the id that its completion will carry. */
    public SendRequest wrId(long wrId) {
        this.wrId = wrId;
        return this;
    }

    /** Sets the {@link SendFlags}. */
    public SendRequest flags(int flags) {
        this.flags = flags;
        return this;
    }

    /** Sets the peer's memory of a write, a read or an atomic. */
    public SendRequest remote(long remoteAddr, int rkey) {
        this.remoteAddr = remoteAddr;
        this.rkey = rkey;
        return this;
    }

    /** Sets where a datagram goes. */
    public SendRequest to(Destination to) {
        this.to = Objects.requireNonNull(to, "to");
        return this;
    }

    /** Sets the immediate. */
    public SendRequest imm(int imm) {
        this.imm = imm;
        return this;
    }

    /** Sets the key to invalidate. */
    public SendRequest invalidateRkey(int invalidateRkey) {
        this.invalidateRkey = invalidateRkey;
        return this;
    }

    /** Sets what an atomic adds, or compares with. */
    public SendRequest compareAdd(long compareAdd) {
        this.compareAdd = compareAdd;
        return this;
    }

    /** Sets what a compare-and-swap stores. */
    public SendRequest swap(long swap) {
        this.swap = swap;
        return this;
    }

    /**
     * Sets an operand that the device's description adds, for this request alone. Posting it calls {@link
     * SendQueue#setOperand} before it, and {@link SendQueue#resetOperands} after it.
     */
    public SendRequest operand(String name, long value) {
        if (added == null) {
            added = new NamedNumbers();
        }
        added.put(name, value);
        return this;
    }

    SendRequest custom(CustomRequest custom) {
        this.custom = custom;
        return this;
    }

    SendRequest reset(int kind, long wrId, int flags) {
        this.kind = kind;
        this.wrId = wrId;
        this.flags = flags;
        if (added != null) {
            added.clear();
        }
        return clearData();
    }

    int appendTo(SendQueue queue) {
        return added == null || added.count() == 0 ? append(queue) : appendWithOperands(queue, added);
    }

    private int appendWithOperands(SendQueue queue, NamedNumbers operands) {
        try {
            for (int i = 0; i < operands.count(); i++) {
                queue.setOperand(operands.name(i), operands.number(i));
            }
            return append(queue);
        } finally {
            queue.resetOperands();
        }
    }

    private int append(SendQueue queue) {
        if (inline) {
            return appendInline(queue);
        }
        return sges.count() == 1
                ? appendWithOne(queue, sges.addr(0), sges.length(0), sges.lkey(0))
                : appendWithList(queue);
    }

    private int appendWithOne(SendQueue queue, long addr, int length, int lkey) {
        return switch (kind) {
            case SEND -> queue.send(wrId, flags, addr, length, lkey);
            case SEND_WITH_IMM -> queue.sendWithImm(wrId, flags, imm, addr, length, lkey);
            case SEND_WITH_INV -> queue.sendWithInv(wrId, flags, invalidateRkey, addr, length, lkey);
            case RDMA_WRITE -> queue.rdmaWrite(wrId, flags, remoteAddr, rkey, addr, length, lkey);
            case RDMA_WRITE_WITH_IMM -> queue.rdmaWriteWithImm(wrId, flags, remoteAddr, rkey, imm, addr, length, lkey);
            case RDMA_READ -> queue.rdmaRead(wrId, flags, remoteAddr, rkey, addr, length, lkey);
            case ATOMIC_FETCH_AND_ADD ->
                queue.atomicFetchAndAdd(wrId, flags, remoteAddr, rkey, compareAdd, addr, length, lkey);
            case ATOMIC_CMP_AND_SWP ->
                queue.atomicCmpAndSwp(wrId, flags, remoteAddr, rkey, compareAdd, swap, addr, length, lkey);
            default -> appendOptional(queue, addr, length, lkey);
        };
    }

    // Apart, or HotSpot would find the method above too long to inline.
    private int appendOptional(SendQueue queue, long addr, int length, int lkey) {
        return switch (kind) {
            case SEND_TO -> queue.sendTo(wrId, flags, to, addr, length, lkey);
            case SEND_TO_WITH_IMM -> queue.sendToWithImm(wrId, flags, to, imm, addr, length, lkey);
            case SEND_WITH_HEADER -> appendWithHeader(queue, MemorySegment.NULL, 0, 0);
            default -> queue.refuse(Post.INVALID);
        };
    }

    private int appendWithList(SendQueue queue) {
        return switch (kind) {
            case SEND -> queue.send(wrId, flags, sges);
            case SEND_WITH_IMM -> queue.sendWithImm(wrId, flags, imm, sges);
            case SEND_WITH_INV -> queue.sendWithInv(wrId, flags, invalidateRkey, sges);
            case RDMA_WRITE -> queue.rdmaWrite(wrId, flags, remoteAddr, rkey, sges);
            case RDMA_WRITE_WITH_IMM -> queue.rdmaWriteWithImm(wrId, flags, remoteAddr, rkey, imm, sges);
            case RDMA_READ -> queue.rdmaRead(wrId, flags, remoteAddr, rkey, sges);
            case ATOMIC_FETCH_AND_ADD -> queue.atomicFetchAndAdd(wrId, flags, remoteAddr, rkey, compareAdd, sges);
            case ATOMIC_CMP_AND_SWP -> queue.atomicCmpAndSwp(wrId, flags, remoteAddr, rkey, compareAdd, swap, sges);
            case SEND_TO -> queue.sendTo(wrId, flags, to, sges);
            case SEND_TO_WITH_IMM -> queue.sendToWithImm(wrId, flags, to, imm, sges);
            case SEND_WITH_HEADER -> appendWithHeader(queue, MemorySegment.NULL, 0, 0);
            default -> appendWithoutData(queue);
        };
    }

    private int appendWithoutData(SendQueue queue) {
        if (sges.count() != 0) {
            return queue.refuse(Post.INVALID);
        }
        return kind == LOCAL_INV
                ? queue.localInv(wrId, flags, invalidateRkey)
                : queue.custom(wrId, flags, Objects.requireNonNull(custom));
    }

    private int appendInline(SendQueue queue) {
        if ((sges.count() != 0 && kind != SEND_WITH_HEADER) || pieces.isTooLong()) {
            return queue.refuse(Post.INVALID);
        }
        MemorySegment from = pieces.join();
        long offset = pieces.offset();
        int length = pieces.length();
        return switch (kind) {
            case SEND -> queue.sendInline(wrId, flags, from, offset, length);
            case SEND_WITH_IMM -> queue.sendWithImmInline(wrId, flags, imm, from, offset, length);
            case SEND_WITH_INV -> queue.sendWithInvInline(wrId, flags, invalidateRkey, from, offset, length);
            case RDMA_WRITE -> queue.rdmaWriteInline(wrId, flags, remoteAddr, rkey, from, offset, length);
            case RDMA_WRITE_WITH_IMM ->
                queue.rdmaWriteWithImmInline(wrId, flags, remoteAddr, rkey, imm, from, offset, length);
            case SEND_TO -> queue.sendToInline(wrId, flags, to, from, offset, length);
            case SEND_TO_WITH_IMM -> queue.sendToWithImmInline(wrId, flags, to, imm, from, offset, length);
            case SEND_WITH_HEADER -> appendWithHeader(queue, from, offset, length);
            default -> queue.refuse(Post.INVALID);
        };
    }

    private int appendWithHeader(SendQueue queue, MemorySegment from, long offset, int length) {
        return sges.count() == 1
                ? queue.sendWithHeader(wrId, flags, from, offset, length, sges.addr(0), sges.length(0), sges.lkey(0))
                : queue.sendWithHeader(wrId, flags, from, offset, length, sges);
    }
}
