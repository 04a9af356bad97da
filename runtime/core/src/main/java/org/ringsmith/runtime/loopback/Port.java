package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** The device's end of one work queue: the request at its head, and where that will complete. */
final class Port {
    private static final WcOpcode[] OPCODES = WcOpcode.values();

    final Head head;
    final Cq cq;
    final Request request;
    final Deque<Fault> injected = new ArrayDeque<>();

    private final CompletionWriter completions;
    private final int qpNum;
    private final QpState state;
    private final @Nullable StrictQueue<?> host;
    private final Values results;
    /** The requests that have ended since the last completion. */
    private int passed;

    /** What a test wants a request to end with, and whether it is first carried out. */
    record Fault(WcStatus status, boolean afterEffect) {
        Fault {
            if (Objects.requireNonNull(status, "status") == WcStatus.SUCCESS) {
                throw new IllegalArgumentException("SUCCESS is no error");
            }
        }
    }

    /** {@code host} is null unless the device is strict. */
    Port(Head head, int qpNum, QpState state, Cq cq, @Nullable StrictQueue<?> host) {
        this.head = head;
        this.request = head.request;
        this.qpNum = qpNum;
        this.state = state;
        this.cq = cq;
        this.completions = cq.writer();
        this.host = host;
        this.results = completions.newResults();
        if (cq.strict() != null) {
            cq.strict().backlog.add(qpNum, state);
        }
    }

    /** Whether {@code request} is one that has not ended yet. */
    boolean peek() {
        return head.peek();
    }

    /** Whether the ring has room for both completions of a send, which may go to the same queue. A strict queue overruns first. */
    boolean hasRoom() {
        return completions.hasRoom(2);
    }

    /** Ends the request with no completion. */
    void pass() {
        completions.pass(request);
        passed++;
        head.pass();
    }

    /** Starts the results of a success, for {@link #complete}. */
    Values success(WcOpcode opcode, long byteLength) {
        return outcome(WcStatus.SUCCESS).set("opcode", opcode.code()).set("byte_len", byteLength);
    }

    void complete(boolean solicited) {
        complete(List.of(), List.of(), solicited);
    }

    /** Completes a request that gets data. Its completion brings that if it can; otherwise the buffers get it now. */
    void complete(List<MemorySegment> data, List<MemorySegment> buffers, boolean solicited) {
        if (!begin()) {
            return;
        }
        if (!completions.writeWithData(request, results, data)) {
            Buffers.copy(data, buffers);
            if (!completions.write(request, results)) {
                throw noCompletion();
            }
        }
        end(solicited);
    }

    /** A status that the device has no code for becomes its general error. */
    void fail(WcStatus status) {
        state.failed = true;
        if (!begin()) {
            return;
        }
        if (!writeFailure(status) && !writeFailure(WcStatus.GENERAL_ERR)) {
            throw noCompletion();
        }
        end(true);
    }

    /** Says whether the completion may be written. One that overruns its queue is lost, and stops the QP. */
    private boolean begin() {
        if (cq.strict() == null || host == null || cq.strict().backlog.expect(qpNum, host, passed + 1)) {
            return true;
        }
        state.failed = true;
        head.pass();
        return false;
    }

    private void end(boolean solicited) {
        passed = 0;
        head.pass();
        if (cq.strict() != null) {
            cq.strict().backlog.noteWritten();
            cq.strict().events.completed(solicited);
        }
    }

    /** The opcode of a failure means nothing, so any that the description gives will do. */
    private boolean writeFailure(WcStatus status) {
        for (WcOpcode opcode : OPCODES) {
            if (completions.write(request, outcome(status).set("opcode", opcode.code()))) {
                return true;
            }
        }
        return false;
    }

    private IllegalStateException noCompletion() {
        return new IllegalStateException("the description has no completion " + results + " for " + request);
    }

    /** Flushes one request if that is the device's job, and says whether it did. */
    boolean flush() {
        if (!head.isFlushedByDevice() || !peek() || !completions.hasRoom(1)) {
            return false;
        }
        fail(WcStatus.WR_FLUSH_ERR);
        return true;
    }

    /** Takes the QP off the completion queue. */
    void remove() {
        cq.host().remove(qpNum);
        if (!head.shared) {
            completions.forget(request);
        }
    }

    private Values outcome(WcStatus status) {
        if (head.shared) {
            request.takeFor(qpNum);
        }
        return results.clear()
                .set("status", status.code())
                .set("wr_id", request.operand("wr_id"))
                .set("qp_num", Integer.toUnsignedLong(qpNum));
    }
}
