package org.ringsmith.runtime.loopback;

import java.util.ArrayDeque;
import java.util.Deque;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.RequestReader;
import org.ringsmith.runtime.device.Values;

/** The device's end of one work queue: the request at its head, and where that will complete. */
final class Port {
    final CompletionQueue cq;
    final CompletionWriter completions;
    final Request request = new Request();
    final Deque<WcStatus> injected = new ArrayDeque<>();

    private final RequestReader reader;
    private final Values results = new Values();
    private boolean holding;

    Port(RequestReader reader, CompletionQueue cq, CompletionWriter completions) {
        this.cq = cq;
        this.reader = reader;
        this.completions = completions;
    }

    /** Whether {@code request} is one that has not ended yet. */
    boolean peek() {
        holding = holding || reader.next(request);
        return holding;
    }

    /** Ends the request with no completion. */
    void pass() {
        holding = false;
    }

    /** Starts the results of a success, for {@link #complete()}. */
    Values success(WcOpcode opcode, long byteLength) {
        return outcome(WcStatus.SUCCESS).set("opcode", opcode.code()).set("byte_len", byteLength);
    }

    void complete() {
        if (!completions.write(request, results)) {
            throw new IllegalStateException("the description has no completion " + results + " for " + request);
        }
        holding = false;
    }

    /** A status that the device has no code for becomes its general error. */
    void fail(WcStatus status) {
        if (completions.write(request, outcome(status))) {
            holding = false;
        } else {
            outcome(WcStatus.GENERAL_ERR);
            complete();
        }
    }

    /** Flushes one request if that is the device's job, and says whether it did. */
    boolean flush() {
        if (reader.hostFlushes() || !peek() || !completions.hasRoom(1)) {
            return false;
        }
        fail(WcStatus.WR_FLUSH_ERR);
        return true;
    }

    private Values outcome(WcStatus status) {
        return results.clear()
                .set("status", status.code())
                .set("wr_id", request.operand("wr_id"))
                .set("qp_num", request.key());
    }
}
