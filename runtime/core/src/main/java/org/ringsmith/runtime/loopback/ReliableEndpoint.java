package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.loopback.Buffers.copy;
import static org.ringsmith.runtime.loopback.Buffers.length;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.RetryPolicy;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;

/** A connected QP, which executes its requests against one peer. */
final class ReliableEndpoint extends Endpoint {
    private static final VarHandle ATOMIC = ValueLayout.JAVA_LONG.varHandle();
    private static final Set<String> TAKE_A_RECEIVE =
            Set.of("send", "send_with_imm", "send_with_inv", "send_with_header", "rdma_write_with_imm");

    private final List<MemorySegment> remote = new ArrayList<>();
    private final MemorySegment fetched = MemorySegment.ofArray(new long[1]);
    /** Null until it is connected, and if the address is that of no reliable QP. */
    private @Nullable ReliableEndpoint peer;

    private @Nullable QpAddress peerAddress;
    private RetryPolicy retries = RetryPolicy.DEFAULT;
    /** What the request at the head will end with if it goes on waiting, and since when it has. */
    private @Nullable WcStatus threat;

    private long waitingSinceNanos;

    ReliableEndpoint(Parts parts) {
        super(parts, true);
    }

    void connect(QpAddress to, RetryPolicy policy) {
        if (network.strict && (state.ready || hasFailed())) {
            throw new IllegalStateException("a QP can be connected only once; create another");
        }
        Endpoint other = network.leadsHere(to) ? network.find(to.qpNum()) : null;
        if (!network.strict && other == null) {
            throw new IllegalArgumentException("this device has no QP " + to.qpNum() + "; it connects only its own");
        } else if (!network.strict && other instanceof DatagramEndpoint) {
            throw neverConnected();
        }
        peer = other instanceof ReliableEndpoint reliable ? reliable : null;
        peerAddress = to;
        retries = policy;
        state.ready = true;
    }

    static IllegalArgumentException neverConnected() {
        return new IllegalArgumentException("a datagram QP is never connected; post to a Destination instead");
    }

    /** Its tries start anew, so that no time counts against it while it is paused. */
    @Override
    void pause() {
        super.pause();
        threat = null;
    }

    @Override
    boolean competesForReceives() {
        return peer != null && peer.receives.head.shared;
    }

    @Override
    @Nullable
    WcStatus execute(Request request) {
        WcStatus status = attempt(request);
        if (status != null) {
            threat = null;
        }
        return status;
    }

    private @Nullable WcStatus attempt(Request request) {
        remote.clear();
        boolean answered =
                request.kind().startsWith("atomic_") || request.kind().equals("rdma_read");
        if (!gather(request, answered ? MemoryAccess.LOCAL_WRITE : MemoryAccess.LOCAL_READ)) {
            return WcStatus.LOC_PROT_ERR;
        }
        if (request.kind().equals("local_inv")) {
            WcStatus refusal = network.strict ? WcStatus.LOC_QP_OP_ERR : WcStatus.LOC_PROT_ERR;
            return network.memory.invalidate(request.operand("invalidate_rkey"))
                    ? succeed(WcOpcode.LOCAL_INV, 0)
                    : refusal;
        }
        ReliableEndpoint target = peer;
        if (target == null || target.hasFailed()) {
            return WcStatus.RETRY_EXC_ERR;
        } else if (cutOff || target.cutOff || (network.strict && !address.equals(target.peerAddress))) {
            return waitFor(retries.ackTimeout(), retries.retries() + 1, WcStatus.RETRY_EXC_ERR);
        }
        boolean takesReceive = TAKE_A_RECEIVE.contains(request.kind());
        if (takesReceive && !target.receives.peek()) {
            if (retries.rnrRetries() != RetryPolicy.UNLIMITED_RNR_RETRIES) {
                return waitFor(target.retries.rnrDelay(), retries.rnrRetries(), WcStatus.RNR_RETRY_EXC_ERR);
            }
            threat = null;
            return null;
        } else if (takesReceive && !target.receives.hasRoom()) {
            return null;
        }
        return switch (request.kind()) {
            case "send", "send_with_imm", "send_with_inv", "send_with_header" -> send(request, target);
            case "rdma_write", "rdma_write_with_imm" -> write(request, target);
            case "rdma_read" -> read(request, target);
            case "atomic_cmp_and_swp", "atomic_fetch_and_add" -> atomic(request, target);
            default -> WcStatus.LOC_QP_OP_ERR;
        };
    }

    /** Null until the request has waited that many times, and then its status. */
    private @Nullable WcStatus waitFor(Duration each, int times, WcStatus status) {
        if (threat != status) {
            threat = status;
            waitingSinceNanos = System.nanoTime();
        }
        return network.timed && System.nanoTime() - waitingSinceNanos < each.toNanos() * times ? null : status;
    }

    private WcStatus send(Request request, ReliableEndpoint target) {
        boolean invalidates = request.kind().equals("send_with_inv");
        boolean injected = !target.receives.injected.isEmpty();
        WcStatus objection = target.objection(length(local));
        if (objection != null) {
            boolean tooLong = !injected && objection == WcStatus.LOC_LEN_ERR;
            return target.refuse(objection, tooLong ? WcStatus.REM_INV_REQ_ERR : WcStatus.REM_OP_ERR);
        } else if (invalidates && !network.memory.invalidate(request.operand("invalidate_rkey"))) {
            return target.refuse(WcStatus.LOC_PROT_ERR, WcStatus.REM_ACCESS_ERR);
        }
        target.arrival(this, length(local))
                .set("with_inv", invalidates ? 1 : 0)
                .set("invalidated_rkey", request.operand("invalidate_rkey"));
        target.accept(this);
        return acknowledged(WcOpcode.SEND, target);
    }

    private WcStatus write(Request request, ReliableEndpoint target) {
        boolean notifies = request.kind().equals("rdma_write_with_imm");
        if (notifies && !target.receives.injected.isEmpty()) {
            return target.refuse(target.receives.injected.pop().status(), WcStatus.REM_OP_ERR);
        } else if (!findRemote(request, length(local), MemoryAccess.REMOTE_WRITE)) {
            return notifies && network.strict
                    ? target.refuse(WcStatus.LOC_ACCESS_ERR, WcStatus.REM_ACCESS_ERR)
                    : target.reject(WcStatus.REM_ACCESS_ERR);
        }
        copy(local, remote);
        if (notifies) {
            target.receives
                    .success(WcOpcode.RECV_RDMA_WITH_IMM, length(local))
                    .set("with_imm", 1)
                    .set("imm", request.operand("imm"));
            target.receives.complete(solicits());
        }
        return acknowledged(WcOpcode.RDMA_WRITE, target);
    }

    /** A peer whose completion was lost has stopped without an answer. */
    private WcStatus acknowledged(WcOpcode opcode, ReliableEndpoint target) {
        return target.hasFailed() ? WcStatus.RETRY_EXC_ERR : succeed(opcode, length(local));
    }

    private WcStatus read(Request request, ReliableEndpoint target) {
        if (!findRemote(request, length(local), MemoryAccess.REMOTE_READ)) {
            return target.reject(WcStatus.REM_ACCESS_ERR);
        }
        return succeed(WcOpcode.RDMA_READ, length(remote), remote);
    }

    private WcStatus atomic(Request request, ReliableEndpoint target) {
        if (length(local) != Long.BYTES) {
            return WcStatus.LOC_LEN_ERR;
        } else if (request.operand("remote_addr") % Long.BYTES != 0) {
            return target.reject(WcStatus.REM_INV_REQ_ERR);
        } else if (!findRemote(request, Long.BYTES, MemoryAccess.REMOTE_ATOMIC)) {
            return target.reject(WcStatus.REM_ACCESS_ERR);
        }
        boolean swaps = request.kind().equals("atomic_cmp_and_swp");
        long old = swaps
                ? (long) ATOMIC.compareAndExchange(
                        remote.getFirst(), 0L, request.operand("compare_add"), request.operand("swap"))
                : (long) ATOMIC.getAndAdd(remote.getFirst(), 0L, request.operand("compare_add"));
        fetched.set(ValueLayout.JAVA_LONG, 0, old);

        return succeed(swaps ? WcOpcode.COMP_SWAP : WcOpcode.FETCH_ADD, Long.BYTES, List.of(fetched));
    }

    private boolean findRemote(Request request, long length, int access) {
        MemorySegment found =
                network.memory.findRemote(request.operand("rkey"), request.operand("remote_addr"), length, access);
        return found != null && remote.add(found);
    }

    /** Turns down a request that takes no receive. On a card that stops this end too. */
    private WcStatus reject(WcStatus senders) {
        if (network.strict) {
            stop();
        }
        return senders;
    }

    /** Fails the receive, and returns what the sender is told. */
    private WcStatus refuse(WcStatus own, WcStatus senders) {
        failReceive(own);
        return senders;
    }
}
