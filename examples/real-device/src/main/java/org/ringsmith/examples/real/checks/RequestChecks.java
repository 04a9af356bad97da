package org.ringsmith.examples.real.checks;

import static org.ringsmith.examples.real.checks.Checks.expectEqual;
import static org.ringsmith.examples.real.checks.Link.checking;
import static org.ringsmith.runtime.SendFlags.SIGNALED;

import java.lang.foreign.ValueLayout;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.SgeList;
import org.ringsmith.runtime.WcFlags;
import org.ringsmith.runtime.WcOpcode;

/** Each kind of request moves the right bytes, and no others. Lengths above 1,024 take several packets. */
final class RequestChecks {
    private RequestChecks() {}

    static void run(Checks checks) {
        checks.run("write", checking(RequestChecks::write));
        checks.run("read", checking(RequestChecks::read));
        checks.run("send", checking(RequestChecks::send));
        checks.run("send and write with immediates", checking(RequestChecks::immediates));
        checks.run("inline send and write, up to the limit", checking(RequestChecks::inline));
        checks.run("gather and scatter", checking(RequestChecks::lists));
        checks.run("fetch-and-add", checking(RequestChecks::fetchAndAdd));
        checks.run("compare-and-swap, equal and unequal", checking(RequestChecks::compareAndSwap));
        checks.run("an unsignalled write", checking(RequestChecks::unsignalled));
        checks.run("a QP that signals all", checking(End.LIMITS.withSignalAll(), RequestChecks::signalAll));
    }

    private static void write(End a, End b) throws InterruptedException {
        a.post(a.sq.rdmaWrite(-7, SIGNALED, b.addr + 101, b.rkey, a.addr + 3, 5000, a.lkey));
        a.completed(-7, WcOpcode.RDMA_WRITE);
        b.shouldHold(101, a, 3, 5000);
    }

    private static void read(End a, End b) throws InterruptedException {
        a.post(a.sq.rdmaRead(1, SIGNALED, b.addr + 77, b.rkey, a.addr + 9, 5000, a.lkey));
        expectEqual(a.completed(1, WcOpcode.RDMA_READ).byteLen(), 5000);
        a.shouldHold(9, b, 77, 5000);
    }

    private static void send(End a, End b) throws InterruptedException {
        b.postReceive(2, 50, 4000);
        a.post(a.sq.send(1, SIGNALED, a.addr + 5, 3001, a.lkey));
        a.completed(1, WcOpcode.SEND);
        CompletionQueue wc = b.completed(2, WcOpcode.RECV);
        expectEqual(wc.byteLen(), 3001);
        expectEqual(wc.flags() & WcFlags.WITH_IMM, 0);
        b.shouldHold(50, a, 5, 3001);
    }

    private static void immediates(End a, End b) throws InterruptedException {
        b.postReceive(3, 0, 100);
        b.postReceive(4, 0, 0);
        a.post(a.sq.sendWithImm(1, SIGNALED, 0x81020304, a.addr, 100, a.lkey));
        a.post(a.sq.rdmaWriteWithImm(2, SIGNALED, b.addr + 200, b.rkey, 0x05060708, a.addr + 300, 2000, a.lkey));
        a.completed(1, WcOpcode.SEND);
        a.completed(2, WcOpcode.RDMA_WRITE);
        CompletionQueue wc = b.completed(3, WcOpcode.RECV);
        expectEqual(wc.imm(), 0x81020304);
        expectEqual(wc.flags() & WcFlags.WITH_IMM, WcFlags.WITH_IMM);
        wc = b.completed(4, WcOpcode.RECV_RDMA_WITH_IMM);
        expectEqual(wc.imm(), 0x05060708);
        expectEqual(wc.byteLen(), 2000);
        b.shouldHold(0, a, 0, 100);
        b.shouldHold(200, a, 300, 2000);
    }

    /** The model is on the heap, where the device cannot have fetched the bytes from. */
    private static void inline(End a, End b) throws InterruptedException {
        int most = a.qp.limits().maxInline();
        b.postReceive(3, 0, 100);
        expectEqual(a.sq.sendInline(0, SIGNALED, a.model, 0, most + 1), Post.INVALID);
        a.post(a.sq.sendInline(1, SIGNALED, a.model, 11, 13));
        a.post(a.sq.rdmaWriteInline(2, SIGNALED, b.addr + 500, b.rkey, a.model, 40, most));
        a.completed(1, WcOpcode.SEND);
        a.completed(2, WcOpcode.RDMA_WRITE);
        expectEqual(b.completed(3, WcOpcode.RECV).byteLen(), 13);
        b.shouldHold(0, a, 11, 13);
        b.shouldHold(500, a, 40, most);
    }

    private static void lists(End a, End b) throws InterruptedException {
        SgeList scatter = new SgeList().add(b.addr + 4000, 10, b.lkey).add(b.addr, 2000, b.lkey);
        expectEqual(b.qp.queues().recvQueue().recv(2, scatter), Post.OK);
        b.qp.queues().recvQueue().publish();
        a.post(a.sq.send(
                1, SIGNALED, new SgeList().add(a.addr + 900, 1500, a.lkey).add(a.addr, 30, a.lkey)));
        a.completed(1, WcOpcode.SEND);
        expectEqual(b.completed(2, WcOpcode.RECV).byteLen(), 1530);
        b.shouldHold(4000, a, 900, 10);
        b.shouldHold(0, a, 910, 1490);
        b.shouldHold(1490, a, 0, 30);
    }

    private static void fetchAndAdd(End a, End b) throws InterruptedException {
        long old = b.model.get(ValueLayout.JAVA_LONG_UNALIGNED, 64);
        a.post(a.sq.atomicFetchAndAdd(1, SIGNALED, b.addr + 64, b.rkey, 0x1_0000_0005L, a.addr + 8, 8, a.lkey));
        a.completed(1, WcOpcode.FETCH_ADD);
        a.shouldHold(8, old);
        b.shouldHold(64, old + 0x1_0000_0005L);
    }

    private static void compareAndSwap(End a, End b) throws InterruptedException {
        long old = b.model.get(ValueLayout.JAVA_LONG_UNALIGNED, 64);
        long swap = 0x0102_0304_0506_0708L;
        a.post(a.sq.atomicCmpAndSwp(1, SIGNALED, b.addr + 64, b.rkey, old, swap, a.addr, 8, a.lkey));
        a.post(a.sq.atomicCmpAndSwp(2, SIGNALED, b.addr + 64, b.rkey, old, 99, a.addr + 8, 8, a.lkey));
        a.completed(1, WcOpcode.COMP_SWAP);
        a.completed(2, WcOpcode.COMP_SWAP);
        a.shouldHold(0, old);
        a.shouldHold(8, swap);
        b.shouldHold(64, swap);
    }

    private static void unsignalled(End a, End b) throws InterruptedException {
        expectEqual(a.sq.rdmaWrite(1, 0, b.addr, b.rkey, a.addr, 100, a.lkey), Post.OK);
        a.post(a.write(2, b, 100, 100));
        a.completed(2, WcOpcode.RDMA_WRITE);
        b.shouldHold(0, a, 0, 200);
    }

    private static void signalAll(End a, End b) throws InterruptedException {
        a.post(a.sq.rdmaWrite(1, 0, b.addr, b.rkey, a.addr, 100, a.lkey));
        a.completed(1, WcOpcode.RDMA_WRITE);
        b.shouldHold(0, a, 0, 100);
    }
}
