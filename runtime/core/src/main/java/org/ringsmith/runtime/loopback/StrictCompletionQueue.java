package org.ringsmith.runtime.loopback;

import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.WcList;
import org.ringsmith.runtime.WcOpcode;
import org.ringsmith.runtime.WcStatus;

/** A generated completion queue that tells the device what is polled, published and armed. */
final class StrictCompletionQueue implements CompletionQueue {
    final Backlog backlog;
    final Events events = new Events();

    private final CompletionQueue queue;

    StrictCompletionQueue(CompletionQueue queue, Backlog backlog) {
        this.queue = queue;
        this.backlog = backlog;
    }

    @Override
    public boolean next() {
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
        long written = backlog.written();
        int count = queue.poll(completions);
        for (int i = 0; i < count; i++) {
            backlog.polled(completions.get(i).qpNum(), completions.get(i).status());
        }
        if (count == 0 && completions.capacity() > 0) {
            backlog.polledAll(written);
        }
        backlog.published();
        return count;
    }

    @Override
    public void publish() {
        queue.publish();
        backlog.published();
    }

    @Override
    public void arm(boolean solicited) {
        queue.arm(solicited);
        events.arm(solicited);
    }

    @Override
    public void event() {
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
