package org.ringsmith.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ringsmith.devices.conformance.Wr.ADDEND;
import static org.ringsmith.devices.conformance.Wr.REMOTE_ADDR;
import static org.ringsmith.devices.conformance.Wr.RKEY;

import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.RecvList;
import org.ringsmith.runtime.SendBatch;
import org.ringsmith.runtime.SendBuilder;
import org.ringsmith.runtime.SendList;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.SendRequest;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WorkQueue;

/** The ways to post. Each ends with the requests before the first bad one published. */
enum Posting {
    /** The queue's own methods, with the one-buffer form where it applies. */
    DIRECT,
    /** The queue's own methods, always with a list of buffers. */
    DIRECT_SGE_LIST,
    LIST,
    BUILDER;

    record Result(int posted, int code) {}

    /** Posts sends that must all be taken. */
    void post(Rig.Qp qp, Wr... wrs) {
        post(qp, List.of(wrs));
    }

    void post(Rig.Qp qp, List<Wr> wrs) {
        assertThat(offer(qp, wrs)).isEqualTo(new Result(wrs.size(), Post.OK));
    }

    /** Posts receives that must all be taken. */
    void postReceives(Rig.Qp qp, List<Wr> wrs) {
        assertThat(offerReceives(qp, wrs)).isEqualTo(new Result(wrs.size(), Post.OK));
    }

    Result offer(Rig.Qp qp, List<Wr> wrs) {
        if (this == LIST) {
            SendList list = new SendList();
            wrs.forEach(wr -> add(wr, list));
            int code = qp.sq.postSend(list);
            return new Result(list.posted(), code);
        }
        return this == BUILDER ? build(qp, wrs) : appendAll(qp.sq, wrs, wr -> append(wr, qp.sq));
    }

    Result offerReceives(Rig.Qp qp, List<Wr> wrs) {
        if (this == LIST) {
            RecvList list = new RecvList();
            wrs.forEach(wr -> list.recv(wr.id()).sges(wr.sges()));
            int code = qp.rq.postRecv(list);
            return new Result(list.posted(), code);
        }
        if (this == BUILDER) {
            // Receives have no builder; its part is played by a first try that is taken back.
            wrs.forEach(wr -> qp.rq.recv(~wr.id(), wr.sges()));
            qp.rq.abort();
        }
        return appendAll(qp.rq, wrs, wr -> {
            SgeList sges = wr.sges();
            return this == DIRECT && sges.count() == 1
                    ? qp.rq.recv(wr.id(), sges.addr(0), sges.length(0), sges.lkey(0))
                    : qp.rq.recv(wr.id(), sges);
        });
    }

    private static Result build(Rig.Qp qp, List<Wr> wrs) {
        Map<String, String> doorbells = qp.shared.doorbells();
        SendBuilder builder = qp.sq.newBuilder().start();
        wrs.forEach(wr -> add(wr, builder));
        int code = builder.complete();
        if (code != Post.OK) {
            assertThat(qp.shared.doorbells()).as("after a failed batch").isEqualTo(doorbells);
            BUILDER.post(qp, wrs.subList(0, builder.accepted()));
        }
        return new Result(builder.accepted(), code);
    }

    private static Result appendAll(WorkQueue queue, List<Wr> wrs, ToIntFunction<Wr> append) {
        int posted = 0;
        int code = Post.OK;
        while (posted < wrs.size() && (code = append.applyAsInt(wrs.get(posted))) == Post.OK) {
            posted++;
        }
        queue.publish();
        return new Result(posted, code);
    }

    private static void add(Wr wr, SendBatch batch) {
        SendRequest request = switch (wr.kind()) {
            case SEND -> batch.send(wr.id(), wr.flags());
            case WRITE -> batch.rdmaWrite(wr.id(), wr.flags(), REMOTE_ADDR, RKEY);
            case FETCH_AND_ADD -> batch.atomicFetchAndAdd(wr.id(), wr.flags(), REMOTE_ADDR, RKEY, ADDEND);
        };
        request.sges(wr.sges());
        for (String piece : wr.pieces()) {
            request.inline(MemorySegment.ofArray(HexFormat.of().parseHex(piece)), 0, piece.length() / 2);
        }
    }

    private int append(Wr wr, SendQueue queue) {
        long id = wr.id();
        int flags = wr.flags();
        SgeList sges = wr.sges();
        if (!wr.pieces().isEmpty()) {
            MemorySegment bytes = MemorySegment.ofArray(wr.joined());
            return wr.kind() == Wr.Kind.SEND
                    ? queue.sendInline(id, flags, bytes, 0, (int) bytes.byteSize())
                    : queue.rdmaWriteInline(id, flags, REMOTE_ADDR, RKEY, bytes, 0, (int) bytes.byteSize());
        }
        if (this == DIRECT && sges.count() == 1) {
            long addr = sges.addr(0);
            int length = sges.length(0);
            int lkey = sges.lkey(0);
            return switch (wr.kind()) {
                case SEND -> queue.send(id, flags, addr, length, lkey);
                case WRITE -> queue.rdmaWrite(id, flags, REMOTE_ADDR, RKEY, addr, length, lkey);
                case FETCH_AND_ADD -> queue.atomicFetchAndAdd(id, flags, REMOTE_ADDR, RKEY, ADDEND, addr, length, lkey);
            };
        }
        return switch (wr.kind()) {
            case SEND -> queue.send(id, flags, sges);
            case WRITE -> queue.rdmaWrite(id, flags, REMOTE_ADDR, RKEY, sges);
            case FETCH_AND_ADD -> queue.atomicFetchAndAdd(id, flags, REMOTE_ADDR, RKEY, ADDEND, sges);
        };
    }
}
