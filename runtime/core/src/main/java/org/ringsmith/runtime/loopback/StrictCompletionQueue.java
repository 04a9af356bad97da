package org.ringsmith.runtime.loopback;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** A generated completion queue that tells the device what is polled, published and armed. */
final class StrictCompletionQueue implements CompletionQueue {
    final Backlog backlog;
    final Events events = new Events();

    private final CompletionQueue queue;
    private final MemorySegment.Scope rings;

    StrictCompletionQueue(CompletionQueue queue, Backlog backlog, MemorySegment.Scope rings) {
        this.queue = queue;
        this.backlog = backlog;
        this.rings = rings;
    }

    private void requireOpen() {
        if (!rings.isAlive()) {
            throw new IllegalStateException("the completion queue is closed");
        }
    }

    @Override
    public boolean next() {
        requireOpen();
        long written = backlog.written();
        if (!queue.next()) {
            backlog.polledAll(written);
            return false;
        }
        backlog.polled(queue.qpNum(), queue.status());
        return true;
    }

    @Override
    public int poll(WcList completions) {
        requireOpen();
        long written = backlog.written();
        int count = queue.poll(completions);
        backlog.polledAndPublished(completions, count, written);
        return count;
    }

    @Override
    public void publish() {
        requireOpen();
        queue.publish();
        backlog.published();
    }

    @Override
    public void arm(boolean solicited) {
        requireOpen();
        queue.arm(solicited);
        events.arm(solicited);
    }

    @Override
    public void event() {
        requireOpen();
        queue.event();
    }

    @Override
    public void remove(int qpNum) {
        queue.remove(qpNum);
        backlog.remove(qpNum);
    }

    @Override
    public long wrId() {
        return queue.wrId();
    }

    @Override
    public int qpNum() {
        return queue.qpNum();
    }

    @Override
    public WcStatus status() {
        return queue.status();
    }

    @Override
    public int vendorErr() {
        return queue.vendorErr();
    }

    @Override
    public WcOpcode opcode() {
        return queue.opcode();
    }

    @Override
    public int byteLen() {
        return queue.byteLen();
    }

    @Override
    public int flags() {
        return queue.flags();
    }

    @Override
    public int imm() {
        return queue.imm();
    }

    @Override
    public int invalidatedRkey() {
        return queue.invalidatedRkey();
    }

    @Override
    public long timestamp() {
        return queue.timestamp();
    }

    @Override
    public int srcQp() {
        return queue.srcQp();
    }

    @Override
    public int sl() {
        return queue.sl();
    }

    @Override
    public int slid() {
        return queue.slid();
    }

    @Override
    public long member(String name) {
        return queue.member(name);
    }
}
