package org.ringsmith.devices.conformance;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Locale;

/** How each verbs device spells a completion. None of this is generated, so it shares no mistake with what is. */
enum Card {
    ACME(64),
    BNXT_RE(127),
    ERDMA(64),
    HNS(64),
    HNS_HIP09(64),
    IRDMA(255),
    MLX5(32),
    RXE(63),
    XSCALE_ANDES(64),
    XSCALE_DIAMOND(64),
    XSCALE_DIAMOND_NEXT(64);

    /** The immediate of every receive that has one. */
    static final int IMM = 0x11223344;

    enum Outcome {
        SUCCESS,
        WITH_IMM,
        FAILURE
    }

    /**
     * The end of a send or a receive.
     *
     * @param slot the request's first slot, counted since the queue was made
     * @param wrId for a device that carries it through
     */
    record Event(int qpn, boolean receive, int slot, long wrId, Outcome outcome, int length) {
        int pick(int send, int received, int withImm) {
            return !receive ? send : outcome == Outcome.WITH_IMM ? withImm : received;
        }

        int ifFailed(int code) {
            return outcome == Outcome.FAILURE ? code : 0;
        }
    }

    /** How many one-slot sends fit, with the settings of a {@link Rig}. */
    final int sendCapacity;

    Card(int sendCapacity) {
        this.sendCapacity = sendCapacity;
    }

    String device() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The slots of a {@link Rig}'s send ring, which is the smallest that the device has, or 64. */
    int sendDepth() {
        return this == BNXT_RE ? 256 : this == IRDMA ? 512 : Rig.DEPTH;
    }

    /** How many receives fit. */
    int recvCapacity() {
        return this == RXE || this == BNXT_RE || this == IRDMA ? Rig.DEPTH - 1 : Rig.DEPTH;
    }

    /** Whether a send's entry gives a completion for each signaled send up to it, and a failure for the oldest. */
    boolean coalesces() {
        return this == BNXT_RE;
    }

    boolean endsSeveralAtOnce() {
        return coalesces() || this == IRDMA;
    }

    boolean flushesInSoftware() {
        return name().startsWith("XSCALE") || name().startsWith("HNS") || this == BNXT_RE;
    }

    boolean flushesUnsignaledSends() {
        return !name().startsWith("XSCALE");
    }

    /** Whether the driver finds the request that a completion ends, and so can tell that there is none. */
    boolean tracksRequests() {
        return this != RXE;
    }

    byte[] cqe(Event e, int lap) {
        int oddLap = lap & 1;
        int evenLap = 1 - oddLap;
        ByteBuffer cqe = switch (this) {
            case ACME ->
                ByteBuffer.allocate(16)
                        .putInt(evenLap << 31 | e.pick(0, 1, 3) << 24 | e.qpn)
                        .putInt(12, e.length)
                        .order(LITTLE_ENDIAN)
                        .putInt(e.slot << 16 | e.ifFailed(1))
                        .putInt(IMM);
            case BNXT_RE ->
                (e.receive
                                ? little(32).putInt(e.length).putInt(IMM).putLong(e.qpn)
                                : little(32).putLong(e.qpn).putInt((e.slot + 1) % sendDepth()))
                        .putInt(24, e.pick(0, 0, 1) << 17 | e.ifFailed(1) << 8 | e.pick(0, 1, 1) << 1 | evenLap);
            case IRDMA -> irdmaCqe(e, evenLap);
            case ERDMA ->
                ByteBuffer.allocate(32)
                        .putInt(evenLap << 31 | e.pick(2, 4, 12) << 16 | e.pick(0, 1, 1) << 8 | e.ifFailed(1))
                        .putInt(e.slot & 0xffff)
                        .putInt(e.qpn)
                        .putInt(Integer.reverseBytes(IMM))
                        .putInt(e.length);
            case HNS, HNS_HIP09 ->
                little(this == HNS ? 32 : 64)
                        .putInt(e.slot << 16 | e.ifFailed(1) << 8 | evenLap << 7 | e.pick(0, 0x41, 0x42))
                        .putInt(IMM)
                        .putInt(12, e.qpn)
                        .putInt(16, e.length);
            case MLX5 ->
                ByteBuffer.allocate(64)
                        .putInt(36, IMM)
                        .putInt(44, e.length)
                        .putInt(52, e.ifFailed(1))
                        .putInt(56, e.pick(0x0a, 0, 0) << 24 | e.qpn)
                        .putInt(60, e.slot << 16 | mlx5Kind(e) << 4 | oddLap);
            case RXE ->
                little(128)
                        .putLong(e.wrId)
                        .putInt(e.ifFailed(1))
                        .putInt(e.pick(0, 128, 128))
                        .putInt(20, e.length)
                        .putInt(28, e.qpn)
                        .putInt(36, e.pick(0, 0, 2))
                        .order(BIG_ENDIAN)
                        .putInt(24, IMM);
            case XSCALE_ANDES, XSCALE_DIAMOND, XSCALE_DIAMOND_NEXT ->
                little(32)
                        .putInt(e.pick(0, 4, 12) << 24 | e.qpn << 8 | e.ifFailed(this == XSCALE_ANDES ? 0xc6 : 0xc5))
                        .putInt(IMM)
                        .putInt(e.length)
                        .putShort(22, (short) (e.slot * Rig.XSCALE_SEGMENTS))
                        .putInt(28, oddLap << 31);
        };
        return cqe.array();
    }

    /** Immediate data takes a second slot, which is given here as if it lay in the same lap. */
    private ByteBuffer irdmaCqe(Event e, int valid) {
        boolean extended = e.pick(0, 0, 1) == 1;
        int index = e.slot % (e.receive ? Rig.DEPTH : sendDepth());
        int flags = e.pick(0x43, 4, 5) << 24 | e.ifFailed(1) << 23 | e.pick(0, 0, 1) << 18;
        ByteBuffer cqe = little(extended ? 64 : 32)
                .putInt(e.length)
                .putInt(20, e.qpn)
                .putInt(24, e.ifFailed(2 << 16))
                .putInt(28, valid << 31 | flags | index);
        return extended ? cqe.putInt(32, IMM).putInt(60, valid << 31 | 1 << 30) : cqe;
    }

    private static int mlx5Kind(Event e) {
        return e.outcome == Outcome.FAILURE ? e.pick(13, 14, 14) : e.pick(0, 2, 3);
    }

    private static ByteBuffer little(int size) {
        return ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
    }
}
