package org.ringsmith.runtime;

/** One request of a {@link RecvList}. It can be changed and posted again until the list is cleared. */
public final class RecvRequest {
    private final SgeList sges = new SgeList();
    private long wrId;

    RecvRequest() {}

    /** Adds a buffer and returns this. The length is unsigned. */
    public RecvRequest sge(long addr, int length, int lkey) {
        sges.add(addr, length, lkey);
        return this;
    }

    /** Adds all the buffers of a list, which can be refilled at once, and returns this. */
    public RecvRequest sges(SgeList buffers) {
        sges.addAll(buffers);
        return this;
    }

    /** Drops the buffers, so that others can be added, and returns this. */
    public RecvRequest clearData() {
        sges.clear();
        return this;
    }

    /** The id that its completion will carry. */
    public long wrId() {
        return wrId;
    }

    /** Sets the id that its completion will carry, and returns this. */
    public RecvRequest wrId(long wrId) {
        this.wrId = wrId;
        return this;
    }

    int appendTo(RecvQueue queue) {
        return sges.count() == 1
                ? queue.recv(wrId, sges.addr(0), sges.length(0), sges.lkey(0))
                : queue.recv(wrId, sges);
    }
}
