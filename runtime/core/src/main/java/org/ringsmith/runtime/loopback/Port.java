package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** The device's end of one work queue: the request at its head, and where that will complete. */
final class Port {
    private static final WcOpcode[] OPCODES = WcOpcode.values();

    final Head head;
    final CompletionQueue cq;
    final CompletionWriter completions;
    final Request request;
    final Deque<WcStatus> injected = new ArrayDeque<>();

    private final int qpNum;
    private final Values results = new Values();

    Port(Head head, int qpNum, CompletionQueue cq, CompletionWriter completions) {
        this.head = head;
        this.request = head.request;
        this.qpNum = qpNum;
        this.cq = cq;
        this.completions = completions;
    }

    /** Whether {@code request} is one that has not ended yet. */
    boolean peek() {
        return head.peek();
    }

    /** Ends the request with no completion. */
    void pass() {
        completions.pass(request);
        head.pass();
    }

    /** Starts the results of a success, for {@link #complete()}. */
    Values success(WcOpcode opcode, long byteLength) {
        return outcome(WcStatus.SUCCESS).set("opcode", opcode.code()).set("byte_len", byteLength);
    }

    void complete() {
        if (!completions.write(request, results)) {
            throw noCompletion();
        }
        head.pass();
    }

    /** Completes a request that gets data. Its completion brings that if it can; otherwise the buffers get it now. */
    void complete(List<MemorySegment> data, List<MemorySegment> buffers) {
        if (completions.writeWithData(request, results, data)) {
            head.pass();
        } else {
            Buffers.copy(data, buffers);
            complete();
        }
    }

    /** A status that the device has no code for becomes its general error. */
    void fail(WcStatus status) {
        if (!writeFailure(status) && !writeFailure(WcStatus.GENERAL_ERR)) {
            throw noCompletion();
        }
        head.pass();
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
