package org.ringsmith.replay;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SendBatch;
import org.ringsmith.runtime.SendRequest;
import org.ringsmith.runtime.SgeList;

/** Turns a trace's work requests into calls of a list or a builder. */
final class Requests {
    private final Map<String, OwnKind> ownKinds;
    private final List<Operand> addedOperands;
    private final Destinations destinations;
    private final Map<String, String> opcodes;

    Requests(Node header, DeviceClasses classes) {
        ownKinds = classes.ownKinds();
        addedOperands = classes.manifest().addedOperands();
        destinations = new Destinations(header);
        opcodes = Request.opcodes(ownKinds.keySet());
    }

    void add(Node wr, SendBatch batch) {
        Request read = Request.of(wr, opcodes);
        long wrId = read.wrId();
        String opcode = read.opcode();
        int flags = read.flags();
        SgeList sges = read.sges();
        List<byte[]> pieces = read.pieces();
        OwnKind own = ownKinds.get(opcode);
        SendRequest request = own == null
                ? start(batch, opcode, wrId, flags, wr)
                : batch.custom(wrId, flags, own.bind(wr, sges, pieces == null ? null : join(pieces), destinations));
        if (request == null) {
            batch.custom(wrId, flags, (queue, _, _) -> queue.refuse(Post.UNSUPPORTED));
            return;
        }
        for (Operand operand : addedOperands) {
            Node given = wr.find(operand.name());
            if (given != null) {
                request.operand(operand.name(), operand.numberInRange(given));
            }
        }
        if (own != null || opcode.equals("local_inv")) {
            return;
        }
        if (pieces != null) {
            pieces.forEach(piece -> inline(request, piece));
        } else {
            request.sges(sges);
        }
    }

    /** Starts a request of verbs, or gives null if the runtime has none of that opcode. */
    private @Nullable SendRequest start(SendBatch batch, String opcode, long wrId, int flags, Node wr) {
        long remoteAddr = wr.unsigned("remote_addr", Long.SIZE);
        int rkey = (int) wr.unsigned("rkey", Integer.SIZE);
        int invalidateRkey = (int) wr.unsigned("invalidate_rkey", Integer.SIZE);
        long compareAdd = wr.unsigned("compare_add", Long.SIZE);
        Node immediate = wr.find("imm");
        int imm = immediate == null ? 0 : immediate.immediate();
        boolean isDatagram = wr.find("ah") != null;
        return switch (opcode) {
            case "send" -> isDatagram ? batch.sendTo(wrId, flags, destinations.of(wr)) : batch.send(wrId, flags);
            case "send_with_imm" ->
                isDatagram
                        ? batch.sendToWithImm(wrId, flags, destinations.of(wr), imm)
                        : batch.sendWithImm(wrId, flags, imm);
            case "send_with_header" ->
                inline(batch.sendWithHeader(wrId, flags), wr.get("header").bytes());
            case "send_with_inv" -> batch.sendWithInv(wrId, flags, invalidateRkey);
            case "rdma_write" -> batch.rdmaWrite(wrId, flags, remoteAddr, rkey);
            case "rdma_write_with_imm" -> batch.rdmaWriteWithImm(wrId, flags, remoteAddr, rkey, imm);
            case "rdma_read" -> batch.rdmaRead(wrId, flags, remoteAddr, rkey);
            case "atomic_fetch_and_add" -> batch.atomicFetchAndAdd(wrId, flags, remoteAddr, rkey, compareAdd);
            case "atomic_cmp_and_swp" ->
                batch.atomicCmpAndSwp(wrId, flags, remoteAddr, rkey, compareAdd, wr.unsigned("swap", Long.SIZE));
            case "local_inv" -> batch.localInv(wrId, flags, invalidateRkey);
            default -> null;
        };
    }

    private static SendRequest inline(SendRequest request, byte[] bytes) {
        return request.inline(MemorySegment.ofArray(bytes), 0, bytes.length);
    }

    private static byte[] join(List<byte[]> pieces) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        pieces.forEach(joined::writeBytes);
        return joined.toByteArray();
    }
}
