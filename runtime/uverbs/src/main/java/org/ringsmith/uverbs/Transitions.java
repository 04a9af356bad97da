package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.List;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.uverbs.abi.ModifyQp;
import org.ringsmith.uverbs.abi.QpFields;
import org.ringsmith.uverbs.abi.QpState;
import org.ringsmith.uverbs.abi.Route;

/** The requests that move a QP from state to state. The timers are those of {@code ibv_rc_pingpong}. */
final class Transitions {
    static final int HOP_LIMIT = 64;

    /** Codes of the InfiniBand specification, for 67 ms and for 0.64 ms. */
    private static final int ACK_TIMEOUT = 14;

    private static final int RNR_DELAY = 12;
    /** The most that ends: rxe takes 7 for "for ever", and would never report a dead peer. */
    private static final int RETRIES = 6;

    private static final int RNR_RETRY_FOREVER = 7;
    /** The peer must have room for this many reads and atomics, and does not say how much it has. */
    private static final int READS_IN_FLIGHT = 16;

    private Transitions() {}

    static MemorySegment toInit(Context context) {
        MemorySegment request = to(QpState.INIT, QpFields.PKEY_INDEX | QpFields.PORT | QpFields.ACCESS);
        ModifyQp.setPort(request, 0, context.portNumber);
        // Each memory region says what a peer may do.
        ModifyQp.setAccess(request, 0, Access.flags(EnumSet.allOf(Access.class)));
        return request;
    }

    static MemorySegment toReadyToReceive(Context context, QpAddress peer) {
        MemorySegment request = to(
                QpState.READY_TO_RECEIVE,
                QpFields.ROUTE
                        | QpFields.PATH_MTU
                        | QpFields.DEST_QPN
                        | QpFields.RQ_PSN
                        | QpFields.MAX_DEST_RD_ATOMIC
                        | QpFields.MIN_RNR_TIMER);
        Route.encode(
                request,
                ModifyQp.ROUTE_OFFSET,
                peer.gidHigh(),
                peer.gidLow(),
                peer.lid(),
                context.gid.index(),
                HOP_LIMIT,
                peer.gidLow() != 0,
                context.portNumber);
        ModifyQp.setPathMtu(request, 0, Integer.numberOfTrailingZeros(context.mtu / 128));
        ModifyQp.setDestQpn(request, 0, peer.qpNum());
        ModifyQp.setRqPsn(request, 0, peer.psn());
        ModifyQp.setMaxDestRdAtomic(request, 0, Math.min(context.limits.maxQpRdAtom(), 128));
        ModifyQp.setMinRnrTimer(request, 0, RNR_DELAY);
        return request;
    }

    static MemorySegment toReadyToSend(Context context, int psn) {
        MemorySegment request = to(
                QpState.READY_TO_SEND,
                QpFields.TIMEOUT
                        | QpFields.RETRY_COUNT
                        | QpFields.RNR_RETRY
                        | QpFields.SQ_PSN
                        | QpFields.MAX_RD_ATOMIC);
        ModifyQp.setTimeout(request, 0, ACK_TIMEOUT);
        ModifyQp.setRetryCount(request, 0, RETRIES);
        ModifyQp.setRnrRetry(request, 0, RNR_RETRY_FOREVER);
        ModifyQp.setSqPsn(request, 0, psn);
        ModifyQp.setMaxRdAtomic(request, 0, Math.min(context.limits.maxQpInitRdAtom(), READS_IN_FLIGHT));
        return request;
    }

    /** A datagram QP has no peer to wait for, so it takes all three steps at once. */
    static List<MemorySegment> toReadyForDatagrams(Context context, int qkey, int psn) {
        MemorySegment init = to(QpState.INIT, QpFields.PKEY_INDEX | QpFields.PORT | QpFields.QKEY);
        ModifyQp.setPort(init, 0, context.portNumber);
        ModifyQp.setQkey(init, 0, qkey);
        MemorySegment send = to(QpState.READY_TO_SEND, QpFields.SQ_PSN);
        ModifyQp.setSqPsn(send, 0, psn);
        return List.of(init, to(QpState.READY_TO_RECEIVE, 0), send);
    }

    static MemorySegment toError() {
        return to(QpState.ERROR, 0);
    }

    private static MemorySegment to(QpState state, int fields) {
        MemorySegment request = Commands.buffer(ModifyQp.SIZE);
        ModifyQp.setState(request, 0, state);
        ModifyQp.setMask(request, 0, QpFields.STATE | fields);
        return request;
    }
}
