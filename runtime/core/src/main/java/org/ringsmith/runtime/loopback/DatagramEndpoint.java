package org.ringsmith.runtime.loopback;

import static org.ringsmith.runtime.loopback.Buffers.length;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Grh;
import org.ringsmith.runtime.MemoryAccess;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;
import org.ringsmith.runtime.device.Request;

/** A datagram QP. As on a wire, what the other end does not take is lost, and the sender is not told. */
final class DatagramEndpoint extends Endpoint {
    /** What a packet has besides its payload: the base and datagram transport headers, and the checksum. */
    private static final int TRANSPORT_BYTES = 12 + 8 + 4;

    private static final int IPV6 = 6 << 28;
    private static final byte NEXT_IS_TRANSPORT = 0x1b;
    private static final byte HOP_LIMIT = 1;

    private final int qkey;
    private final ByteBuffer header = ByteBuffer.allocate(Grh.SIZE);

    DatagramEndpoint(Parts parts, int qkey) {
        super(parts, false);
        this.qkey = qkey;
        state.ready = true;
    }

    @Override
    @Nullable
    WcStatus execute(Request request) {
        if (!request.kind().equals("send_to") && !request.kind().equals("send_to_with_imm")) {
            return WcStatus.LOC_QP_OP_ERR;
        } else if (network.handles.isDestroyed(request)) {
            return WcStatus.LOC_QP_OP_ERR;
        } else if (!gather(request, MemoryAccess.LOCAL_READ)) {
            return WcStatus.LOC_PROT_ERR;
        }
        long length = length(local);
        if (length > network.mtu || cutOff || network.handles.isAstray(request)) {
            return succeed(WcOpcode.SEND, length);
        }
        int given = (int) request.requireOperand("to.qkey");
        if (network.find((int) request.requireOperand("to.qpn")) instanceof DatagramEndpoint target
                && target.listensTo(given < 0 ? qkey : given)) {
            if (!target.receives.hasRoom()) {
                return null;
            }
            local.addFirst(header(length, request.kind().equals("send_to_with_imm")));
            target.receive(this);
        }
        // A QP that sends to itself fails with its receive, and is then flushed.
        return hasFailed() ? WcStatus.SUCCESS : succeed(WcOpcode.SEND, length);
    }

    private boolean listensTo(int key) {
        return key == qkey && !cutOff && !hasFailed() && receives.peek();
    }

    private void receive(DatagramEndpoint sender) {
        long length = length(sender.local);
        WcStatus objection = objection(length);
        if (objection != null) {
            failReceive(objection);
            return;
        }
        arrival(sender, length).set("grh", 1).set("src_qp", sender.host.qpNum());
        accept(sender);
    }

    /** Both global ids are that of the device's one port. */
    private MemorySegment header(long length, boolean withImm) {
        long payload = Math.ceilDiv(length, Integer.BYTES) * Integer.BYTES + (withImm ? Integer.BYTES : 0);
        header.putInt(0, IPV6)
                .putShort(4, (short) (TRANSPORT_BYTES + payload))
                .put(6, NEXT_IS_TRANSPORT)
                .put(7, HOP_LIMIT)
                .putLong(8, network.gidHigh)
                .putLong(16, network.gidLow)
                .putLong(24, network.gidHigh)
                .putLong(32, network.gidLow);
        return MemorySegment.ofBuffer(header);
    }
}
