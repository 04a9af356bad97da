package org.ringsmith.uverbs;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.uverbs.abi.ModifyQp;
import org.ringsmith.uverbs.abi.QpFields;
import org.ringsmith.uverbs.abi.QpState;
import org.ringsmith.uverbs.abi.Route;

/** The requests that move a QP from state to state. */
final class Transitions {
    static final int HOP_LIMIT = 64;

    private static final long TIMEOUT_UNIT_NANOS = 4096;
    private static final long DELAY_UNIT_NANOS = 10_000;
    private static final int DELAY_CODES = 32;
    private static final int RNR_FOR_EVER = 7;

    /** The peer must have room for this many reads and atomics, and does not say how much it has. */
    private static final int READS_IN_FLIGHT = 16;

    private Transitions() {}

    static MemorySegment toInit(Context context) {
        MemorySegment request = to(QpState.INIT, QpFields.PKEY_INDEX | QpFields.PORT | QpFields.ACCESS);
        ModifyQp.setPort(request, 0, context.portNumber);
        // Each memory region says what a peer may do.
        ModifyQp.setAccess(request, 0, MemoryAccess.ALL);
        return request;
    }

    static MemorySegment toReadyToReceive(Context context, QpAddress peer, RetryPolicy retries) {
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
        ModifyQp.setMinRnrTimer(request, 0, delayCode(retries.rnrDelay()));
        return request;
    }

    static MemorySegment toReadyToSend(Context context, int psn, RetryPolicy retries) {
        MemorySegment request = to(
                QpState.READY_TO_SEND,
                QpFields.TIMEOUT
                        | QpFields.RETRY_COUNT
                        | QpFields.RNR_RETRY
                        | QpFields.SQ_PSN
                        | QpFields.MAX_RD_ATOMIC);
        ModifyQp.setTimeout(request, 0, timeoutCode(retries.ackTimeout()));
        ModifyQp.setRetryCount(request, 0, retries.retries());
        ModifyQp.setRnrRetry(request, 0, rnrRetryCode(retries.rnrRetries()));
        ModifyQp.setSqPsn(request, 0, psn);
        ModifyQp.setMaxRdAtomic(request, 0, Math.min(context.limits.maxQpInitRdAtom(), READS_IN_FLIGHT));
        return request;
    }

    static int rnrRetryCode(int count) {
        return count == RetryPolicy.UNLIMITED_RNR_RETRIES ? RNR_FOR_EVER : count;
    }

    /** InfiniBand's code for at least that time: the unit is doubled so many times. Code 0 would mean "for ever". */
    static int timeoutCode(Duration timeout) {
        int code = 1;
        while (TIMEOUT_UNIT_NANOS << code < timeout.toNanos()) {
            code++;
        }
        return code;
    }

    /** Likewise. From code 1 on the units go 1, 2, 3, 4, 6, 8, 12 and so on, and code 0 follows 31. */
    static int delayCode(Duration delay) {
        long units = Math.ceilDiv(delay.toNanos(), DELAY_UNIT_NANOS);
        int code = 1;
        while (units > (code == 1 ? 1 : (2L + code % 2) << (code / 2 - 1))) {
            code++;
        }
        return code % DELAY_CODES;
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
