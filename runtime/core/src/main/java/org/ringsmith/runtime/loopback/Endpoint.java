package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.loopback.Buffers.copy;
import static org.ringsmith.runtime.loopback.Buffers.length;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** The device's end of one QP: it executes the send queue's requests, and takes the messages of other QPs. */
abstract sealed class Endpoint permits ReliableEndpoint, DatagramEndpoint {
    final QueuePair host;
    final Port sends;
    final Port receives;
    final MemoryTable memory;
    /** The memory of the request that is being executed. */
    final List<MemorySegment> local = new ArrayList<>();

    private final boolean signalAll;
    private final List<MemorySegment> inbox = new ArrayList<>();
    private boolean failed;

    /** What an endpoint of either kind is made of. */
    record Parts(QueuePair host, Port sends, Port receives, MemoryTable memory, boolean signalAll) {}

    Endpoint(Parts parts) {
        this.host = parts.host();
        this.sends = parts.sends();
        this.receives = parts.receives();
        this.memory = parts.memory();
        this.signalAll = parts.signalAll();
    }

    abstract boolean isReadyToSend();

    /** Whether its sends wait for the same receives as those of other QPs. */
    boolean competesForReceives() {
        return false;
    }

    /** Null while the peer is not ready. A success has been completed. */
    abstract @Nullable WcStatus execute(Request request);

    final boolean hasFailed() {
        return failed;
    }

    /** As on a card, an error stops the QP, and all that follows is flushed. */
    final void enterError() {
        failed = true;
        host.enterError();
    }

    /** Ends one request if it can, and says whether it did. */
    final boolean step() {
        if (failed) {
            return receives.flush() || sends.flush();
        }
        // Room for two: both completions of a send may go to the same queue.
        if (!isReadyToSend() || !sends.peek() || !sends.completions.hasRoom(2)) {
            return false;
        }
        local.clear();
        WcStatus status = sends.injected.isEmpty() ? execute(sends.request) : sends.injected.pop();
        if (status != null && status != WcStatus.SUCCESS) {
            sends.fail(status);
            enterError();
        }
        return status != null;
    }

    /** Adds the request's inline bytes and buffers to {@code local}, and says whether their keys cover them. */
    final boolean gather(Request request) {
        if (request.inlineBytes().byteSize() > 0) {
            local.add(request.inlineBytes());
        }
        return memory.findAll(request.sges(), local);
    }

    /** Why the receive at the head cannot take a message of that length; null if it can. */
    final @Nullable WcStatus objection(long length) {
        inbox.clear();
        if (!receives.injected.isEmpty()) {
            return receives.injected.pop();
        } else if (!memory.findAll(receives.request.sges(), inbox)) {
            return WcStatus.LOC_PROT_ERR;
        }
        return length > length(inbox) ? WcStatus.LOC_LEN_ERR : null;
    }

    /** Starts the results of the receive that a message takes. */
    final Values arrival(Endpoint sender, long length) {
        Request request = sender.sends.request;
        return receives.success(WcOpcode.RECV, length)
                .set("with_imm", hasImm(request) ? 1 : 0)
                .set("imm", request.operand("imm"));
    }

    /** Ends the receive that had no {@link #objection}. */
    final void accept(List<MemorySegment> message) {
        receives.complete(message, inbox);
    }

    final void failReceive(WcStatus status) {
        receives.fail(status);
        enterError();
    }

    final WcStatus succeed(WcOpcode opcode, long length) {
        if (isSignaled()) {
            sends.success(opcode, length).set("with_imm", hasImm(sends.request) ? 1 : 0);
            sends.complete();
        } else {
            sends.pass();
        }
        return WcStatus.SUCCESS;
    }

    /** Ends a read or an atomic, whose answer goes to {@code local}. */
    final WcStatus succeed(WcOpcode opcode, List<MemorySegment> answer) {
        if (isSignaled()) {
            sends.success(opcode, length(answer));
            sends.complete(answer, local);
        } else {
            copy(answer, local);
            sends.pass();
        }
        return WcStatus.SUCCESS;
    }

    private boolean isSignaled() {
        return signalAll || sends.request.operand("signaled") != 0;
    }

    private static boolean hasImm(Request request) {
        return request.kind().endsWith("_with_imm");
    }
}
