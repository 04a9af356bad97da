package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.loopback.Buffers.copy;
import static org.ringsmith.runtime.loopback.Buffers.length;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.QpAddress;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.Values;

/** The device's end of one QP: it executes the send queue's requests, and takes the messages of other QPs. */
abstract sealed class Endpoint permits ReliableEndpoint, DatagramEndpoint {
    final QueuePair host;
    final QpAddress address;
    final QpLimits limits;
    final QpState state;
    final Port sends;
    final Port receives;
    final Arena rings;
    final Network network;
    /** The memory of the request that is being executed. */
    final List<MemorySegment> local = new ArrayList<>();

    boolean cutOff;

    private final List<MemorySegment> inbox = new ArrayList<>();
    private boolean paused;

    /** What an endpoint of either kind is made of. */
    record Parts(
            QueuePair host, QpLimits limits, QpState state, Port sends, Port receives, Arena rings, Network network) {}

    Endpoint(Parts parts, boolean reliable) {
        this.host = parts.host();
        this.address = parts.network().newAddress(host.qpNum(), reliable);
        this.limits = parts.limits();
        this.state = parts.state();
        this.sends = parts.sends();
        this.receives = parts.receives();
        this.rings = parts.rings();
        this.network = parts.network();
    }

    /** Whether its sends wait for the same receives as those of other QPs. */
    boolean competesForReceives() {
        return false;
    }

    /** Null while it waits for the peer. A success has been completed. */
    abstract @Nullable WcStatus execute(Request request);

    void pause() {
        paused = true;
    }

    final void resume() {
        paused = false;
    }

    final boolean hasFailed() {
        return state.failed;
    }

    /** As on a card, an error stops the QP, and all that follows is flushed. A card does not tell the host's queues. */
    final void stop() {
        state.failed = true;
        if (!network.strict) {
            host.noteError();
        }
    }

    /** Ends one request if it can, and says whether it did. */
    final boolean step() {
        if (hasFailed()) {
            return receives.flush() || sends.flush();
        }
        boolean ready = network.strict ? state.announced : state.ready;
        if (!ready || paused || !sends.peek() || !sends.hasRoom()) {
            return false;
        }
        local.clear();
        Port.Fault fault = sends.injected.peek();
        WcStatus status = fault == null || fault.afterEffect() ? executeWithinLimits(sends.request) : fault.status();
        if (status == null) {
            return false;
        }
        sends.injected.poll();
        if (status != WcStatus.SUCCESS) {
            sends.fail(status);
            stop();
        }
        return true;
    }

    /** A strict send queue cannot see what a custom request appends, so the device must. */
    private @Nullable WcStatus executeWithinLimits(Request request) {
        // An entry with no payload may be read as having one empty buffer.
        int buffers = request.sges().totalLength() == 0 ? 0 : request.sges().count();
        boolean fits = buffers <= limits.maxSendSge() && request.inlineBytes().byteSize() <= limits.maxInline();
        return fits || !network.strict ? execute(request) : WcStatus.LOC_QP_OP_ERR;
    }

    /** Adds the request's inline bytes and buffers to {@code local}, and says whether their keys open them to that access. */
    final boolean gather(Request request, int access) {
        if (request.inlineBytes().byteSize() > 0) {
            local.add(request.inlineBytes());
        }
        return network.memory.findAll(request.sges(), access, local);
    }

    /** Why the receive at the head cannot take a message of that length; null if it can. */
    final @Nullable WcStatus objection(long length) {
        inbox.clear();
        if (!receives.injected.isEmpty()) {
            return receives.injected.pop().status();
        } else if (!network.memory.findAll(receives.request.sges(), MemoryAccess.LOCAL_WRITE, inbox)) {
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
    final void accept(Endpoint sender) {
        receives.complete(sender.local, inbox, sender.solicits());
    }

    /** Whether the request that is being executed wakes a peer that waits for solicited completions. */
    final boolean solicits() {
        return sends.request.operand("solicited") != 0;
    }

    final void failReceive(WcStatus status) {
        receives.fail(status);
        stop();
    }

    final WcStatus succeed(WcOpcode opcode, long length) {
        return succeed(opcode, length, List.of());
    }

    /** Ends a request that has had its effect, unless a fault was to follow that. The answer goes to {@code local}. */
    final WcStatus succeed(WcOpcode opcode, long length, List<MemorySegment> answer) {
        if (!sends.injected.isEmpty()) {
            return sends.injected.getFirst().status();
        }
        if (limits.signalAll() || sends.request.operand("signaled") != 0) {
            sends.success(opcode, length).set("with_imm", hasImm(sends.request) ? 1 : 0);
            sends.complete(answer, local, false);
        } else {
            copy(answer, local);
            sends.pass();
        }
        return WcStatus.SUCCESS;
    }

    private static boolean hasImm(Request request) {
        return request.kind().endsWith("_with_imm");
    }
}
