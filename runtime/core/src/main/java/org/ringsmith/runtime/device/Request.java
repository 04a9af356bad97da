package org.ringsmith.runtime.device;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.SgeList;

/** A request as the device sees it. A {@link RequestReader} fills it, and may do so again. */
public final class Request {
    final Values operands = new Values();
    final SgeList sges = new SgeList();
    String queue = "";
    String kind = "";
    Values settings = new Values();

    @Nullable
    Lane lane;

    long key;
    long index;
    long after;
    long tag;
    long[] numbers = {};
    boolean inline;
    int inlineLength;
    /** How many of the inline bytes any guess has touched; the rest are zero. */
    int inlineUsed;

    MemorySegment inlineBytes = MemorySegment.ofArray(new byte[0]);

    /** Makes an empty holder. */
    public Request() {}

    /** A copy of all that a completion can name it by. */
    Request place() {
        Request copy = new Request();
        copy.queue = queue;
        copy.kind = kind;
        copy.settings = settings;
        copy.lane = lane;
        copy.key = key;
        copy.index = index;
        copy.after = after;
        copy.tag = tag;
        copy.operands.setAll(operands);
        return copy;
    }

    /** The kind's name in the description, such as {@code rdma_write}. */
    public String kind() {
        return kind;
    }

    /**
     * An operand by its name. One that does not reach the ring, as request ids seldom do, is 0. A destination {@code to}
     * comes as {@code to.qpn}, {@code to.qkey} and the words of its handle, {@code to.word0} to {@code to.word7}.
     * A counter {@code psn} that completions go by comes as {@code psn.next}.
     */
    public long operand(String name) {
        return operands.get(name);
    }

    /**
     * The same as {@link #operand}, which gives 0 for a misspelt name.
     *
     * @throws IllegalArgumentException if this kind of request has no such operand
     */
    public long requireOperand(String name) {
        return operands.requireOperand(kind.isEmpty() ? "an empty request" : kind, name);
    }

    /** The payload's buffers; none if it is inline. */
    public SgeList sges() {
        return sges;
    }

    /** The operand that is a list of integers, if the kind has one. */
    public long[] numbers() {
        return numbers.clone();
    }

    /** Whether the payload came in the ring. */
    public boolean isInline() {
        return inline;
    }

    /** The bytes of an inline payload, or of an inline header that goes before the buffers. */
    public MemorySegment inlineBytes() {
        return inlineBytes.asSlice(0, inlineLength);
    }

    /** The key of its queue, or the one that {@link #takeFor} has set. */
    public long key() {
        return key;
    }

    /** Says for whom a request of a shared queue is taken. Its completion then names that key, such as a QP's number. */
    public void takeFor(long servedKey) {
        key = servedKey;
    }

    /** A value of its queue's context; 0 if that has none of this name. */
    public long setting(String name) {
        return settings.get(name);
    }

    /** The index of its first slot; in a pool, the slot's number. */
    public long index() {
        return index;
    }

    /** The index that follows its last slot. */
    public long after() {
        return after;
    }

    /** The index up to which the device has by now read its queue, which may be well past this request. */
    public long consumed() {
        return lane == null ? after : lane.index();
    }

    /** Its tag, in a queue whose completions name tags. */
    public long tag() {
        return tag;
    }

    @Override
    public String toString() {
        return kind + " at index " + index + " " + operands;
    }
}
