package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;

/** The device's end of one QP: it executes the send queue's requests against its peer. */
final class Endpoint {
    private static final VarHandle ATOMIC = ValueLayout.JAVA_LONG.varHandle();

    final QueuePair host;
    final Port sends;
    final Port receives;

    private final MemoryTable memory;
    private final boolean signalAll;
    private final List<MemorySegment> local = new ArrayList<>();
    private final List<MemorySegment> remote = new ArrayList<>();
    private final MemorySegment fetched = MemorySegment.ofArray(new long[1]);
    private @Nullable Endpoint peer;
    private boolean failed;

    Endpoint(QueuePair host, Port sends, Port receives, MemoryTable memory, boolean signalAll) {
        this.host = host;
        this.sends = sends;
        this.receives = receives;
        this.memory = memory;
        this.signalAll = signalAll;
    }

    void connect(Endpoint other) {
        peer = other;
    }

    /** As on a card, an error stops the QP, and all that follows is flushed. */
    void enterError() {
        failed = true;
        host.enterError();
    }

    /** Ends one request if it can, and says whether it did. */
    boolean step() {
        if (failed) {
            return flush(receives) || flush(sends);
        }
        // Room for two: both completions of a send may go to the same queue.
        if (peer == null || !sends.peek() || !sends.completions.hasRoom(2)) {
            return false;
        }
        WcStatus status = sends.injected.isEmpty() ? execute(sends.request, peer) : sends.injected.pop();
        if (status != null && status != WcStatus.SUCCESS) {
            sends.fail(status);
            enterError();
        }
        return status != null;
    }

    private static boolean flush(Port port) {
        if (port.reader.hostFlushes() || !port.peek() || !port.completions.hasRoom(1)) {
            return false;
        }
        port.fail(WcStatus.WR_FLUSH_ERR);
        return true;
    }

    /** Null while the peer is not ready. A success has been completed. */
    private @Nullable WcStatus execute(Request request, Endpoint target) {
        local.clear();
        remote.clear();
        SgeList sges = request.sges();
        if (request.kind().startsWith("atomic_") && sges.count() == 1 && sges.length(0) == 0) {
            // Some devices do not write the length of an atomic's buffer.
            long addr = sges.addr(0);
            int lkey = sges.lkey(0);
            sges.clear().add(addr, Long.BYTES, lkey);
        }
        if (request.isInline()) {
            local.add(request.inlineBytes());
        } else if (!memory.findAll(sges, local)) {
            return WcStatus.LOC_PROT_ERR;
        }
        if (request.kind().equals("local_inv")) {
            return memory.invalidate(request.operand("invalidate_rkey"))
                    ? succeed(WcOpcode.LOCAL_INV, 0)
                    : WcStatus.LOC_PROT_ERR;
        }
        if (target.failed) {
            return WcStatus.RETRY_EXC_ERR;
        }
        return switch (request.kind()) {
            case "send", "send_with_imm", "send_with_inv" -> send(request, target);
            case "rdma_write", "rdma_write_with_imm" -> write(request, target);
            case "rdma_read" -> read(request);
            case "atomic_cmp_and_swp", "atomic_fetch_and_add" -> atomic(request);
            default -> WcStatus.LOC_QP_OP_ERR;
        };
    }

    private @Nullable WcStatus send(Request request, Endpoint target) {
        if (!target.canReceive()) {
            return null;
        }
        boolean invalidates = request.kind().equals("send_with_inv");
        if (!target.receives.injected.isEmpty()) {
            return target.refuse(target.receives.injected.pop(), WcStatus.REM_OP_ERR);
        } else if (!memory.findAll(target.receives.request.sges(), remote)) {
            return target.refuse(WcStatus.LOC_PROT_ERR, WcStatus.REM_OP_ERR);
        } else if (length(local) > length(remote)) {
            return target.refuse(WcStatus.LOC_LEN_ERR, WcStatus.REM_INV_REQ_ERR);
        } else if (invalidates && !memory.invalidate(request.operand("invalidate_rkey"))) {
            return target.refuse(WcStatus.LOC_PROT_ERR, WcStatus.REM_ACCESS_ERR);
        }
        copy(local, remote);
        target.receives
                .success(WcOpcode.RECV, length(local))
                .set("with_imm", request.kind().equals("send_with_imm") ? 1 : 0)
                .set("imm", request.operand("imm"))
                .set("with_inv", invalidates ? 1 : 0)
                .set("invalidated_rkey", request.operand("invalidate_rkey"));
        target.receives.complete();
        return succeed(WcOpcode.SEND, length(local));
    }

    private @Nullable WcStatus write(Request request, Endpoint target) {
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
        copy(remote, local);
        return succeed(WcOpcode.RDMA_READ, length(local));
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
        copy(List.of(fetched), local);
        return succeed(swaps ? WcOpcode.COMP_SWAP : WcOpcode.FETCH_ADD, Long.BYTES);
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
        receives.fail(own);
        enterError();
        return senders;
    }

    private WcStatus succeed(WcOpcode opcode, long length) {
        if (signalAll || sends.request.operand("signaled") != 0) {
            sends.success(opcode, length).set("with_imm", sends.request.kind().endsWith("_with_imm") ? 1 : 0);
            sends.complete();
        } else {
            sends.pass();
        }
        return WcStatus.SUCCESS;
    }

    private static long length(List<MemorySegment> buffers) {
        long total = 0;
        for (int i = 0; i < buffers.size(); i++) {
            total += buffers.get(i).byteSize();
        }
        return total;
    }

    /** Gathers all of one list, and scatters it over another that is at least as long. */
    private static void copy(List<MemorySegment> from, List<MemorySegment> to) {
        int target = 0;
        long filled = 0;
        for (MemorySegment source : from) {
            long taken = 0;
            while (taken < source.byteSize()) {
                long length = Math.min(source.byteSize() - taken, to.get(target).byteSize() - filled);
                MemorySegment.copy(source, taken, to.get(target), filled, length);
                taken += length;
                filled += length;
                if (filled == to.get(target).byteSize()) {
                    target++;
                    filled = 0;
                }
            }
        }
    }
}
