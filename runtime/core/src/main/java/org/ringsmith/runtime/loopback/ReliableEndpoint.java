package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.loopback.Buffers.copy;
import static org.ringsmith.runtime.loopback.Buffers.length;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;

/** A connected QP, which executes its requests against one peer. */
final class ReliableEndpoint extends Endpoint {
    private static final VarHandle ATOMIC = ValueLayout.JAVA_LONG.varHandle();

    private final List<MemorySegment> remote = new ArrayList<>();
    private final MemorySegment fetched = MemorySegment.ofArray(new long[1]);
    private @Nullable ReliableEndpoint peer;

    ReliableEndpoint(Parts parts) {
        super(parts);
    }

    void connect(ReliableEndpoint other) {
        peer = other;
    }

    @Override
    boolean isReadyToSend() {
        return peer != null;
    }

    @Override
    boolean competesForReceives() {
        return peer != null && peer.receives.head.shared;
    }

    @Override
    @Nullable
    WcStatus execute(Request request) {
        ReliableEndpoint target = Objects.requireNonNull(peer);
        remote.clear();
        SgeList sges = request.sges();
        if (request.kind().startsWith("atomic_") && sges.count() == 1 && sges.length(0) == 0) {
            // Some devices do not write the length of an atomic's buffer.
            long addr = sges.addr(0);
            int lkey = sges.lkey(0);
            sges.clear().add(addr, Long.BYTES, lkey);
        }
        if (!gather(request)) {
            return WcStatus.LOC_PROT_ERR;
        }
        if (request.kind().equals("local_inv")) {
            return memory.invalidate(request.operand("invalidate_rkey"))
                    ? succeed(WcOpcode.LOCAL_INV, 0)
                    : WcStatus.LOC_PROT_ERR;
        }
        if (target.hasFailed()) {
            return WcStatus.RETRY_EXC_ERR;
        }
        return switch (request.kind()) {
            case "send", "send_with_imm", "send_with_inv", "send_with_header" -> send(request, target);
            case "rdma_write", "rdma_write_with_imm" -> write(request, target);
            case "rdma_read" -> read(request);
            case "atomic_cmp_and_swp", "atomic_fetch_and_add" -> atomic(request);
            default -> WcStatus.LOC_QP_OP_ERR;
        };
    }

    private @Nullable WcStatus send(Request request, ReliableEndpoint target) {
        if (!target.canReceive()) {
            return null;
        }
        boolean invalidates = request.kind().equals("send_with_inv");
        boolean injected = !target.receives.injected.isEmpty();
        WcStatus objection = target.objection(length(local));
        if (objection != null) {
            boolean tooLong = !injected && objection == WcStatus.LOC_LEN_ERR;
            return target.refuse(objection, tooLong ? WcStatus.REM_INV_REQ_ERR : WcStatus.REM_OP_ERR);
        } else if (invalidates && !memory.invalidate(request.operand("invalidate_rkey"))) {
            return target.refuse(WcStatus.LOC_PROT_ERR, WcStatus.REM_ACCESS_ERR);
        }
        target.arrival(this, length(local))
                .set("with_inv", invalidates ? 1 : 0)
                .set("invalidated_rkey", request.operand("invalidate_rkey"));
        target.accept(local);
        return succeed(WcOpcode.SEND, length(local));
    }

    private @Nullable WcStatus write(Request request, ReliableEndpoint target) {
        boolean notifies = request.kind().equals("rdma_write_with_imm");
        if (notifies && !target.canReceive()) {
            return null;
        } else if (notifies && !target.receives.injected.isEmpty()) {
            return target.refuse(target.receives.injected.pop(), WcStatus.REM_OP_ERR);
        } else if (!findRemote(request, length(local))) {
            return WcStatus.REM_ACCESS_ERR;
        }
        copy(local, remote);
        if (notifies) {
            target.receives
                    .success(WcOpcode.RECV_RDMA_WITH_IMM, length(local))
                    .set("with_imm", 1)
                    .set("imm", request.operand("imm"));
            target.receives.complete();
        }
        return succeed(WcOpcode.RDMA_WRITE, length(local));
    }

    private WcStatus read(Request request) {
        if (!findRemote(request, length(local))) {
            return WcStatus.REM_ACCESS_ERR;
        }
        return succeed(WcOpcode.RDMA_READ, remote);
    }

    private WcStatus atomic(Request request) {
        if (length(local) != Long.BYTES) {
            return WcStatus.LOC_LEN_ERR;
        } else if (request.operand("remote_addr") % Long.BYTES != 0) {
            return WcStatus.REM_INV_REQ_ERR;
        } else if (!findRemote(request, Long.BYTES)) {
            return WcStatus.REM_ACCESS_ERR;
        }
        boolean swaps = request.kind().equals("atomic_cmp_and_swp");
        long old = swaps
                ? (long) ATOMIC.compareAndExchange(
                        remote.getFirst(), 0L, request.operand("compare_add"), request.operand("swap"))
                : (long) ATOMIC.getAndAdd(remote.getFirst(), 0L, request.operand("compare_add"));
        fetched.set(ValueLayout.JAVA_LONG, 0, old);

        return succeed(swaps ? WcOpcode.COMP_SWAP : WcOpcode.FETCH_ADD, List.of(fetched));
    }

    private boolean findRemote(Request request, long length) {
        MemorySegment found = memory.find(request.operand("rkey"), request.operand("remote_addr"), length);
        return found != null && remote.add(found);
    }

    /** A sender waits for a receive as long as it takes, as with unlimited retries. */
    private boolean canReceive() {
        return receives.peek() && receives.completions.hasRoom(2);
    }

    /** Fails the receive, and returns what the sender is told. */
    private WcStatus refuse(WcStatus own, WcStatus senders) {
        failReceive(own);
        return senders;
    }
}
