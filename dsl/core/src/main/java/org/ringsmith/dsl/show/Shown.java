package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;

/**
 * What posting and publishing one request does. Every offset counts bytes from the start of a ring or a region.
 *
 * @param stores those to the rings, and then those of {@code publish} in its order; none if the request is refused
 */
public record Shown(
        String device,
        String queue,
        String kind,
        List<Input> inputs,
        List<Store> stores,
        @Nullable Refusal refusal) {

    /** A value that the request was run with, spelled as it can be given. */
    public record Input(String name, Role role, String type, String value, Basis basis) {}

    public enum Role {
        OPERAND,
        CONTEXT,
        POSITION
    }

    /** Where an input's value comes from. */
    public enum Basis {
        GIVEN,
        DEFAULT,
        SAMPLE
    }

    public enum Memory {
        RING,
        POOL,
        RECORD,
        REGISTER,
        COMBINING_REGISTER,
        CALLBACK,
        /** A ring on the device, to which {@code publish} copies whole slots. */
        COMBINING_RING
    }

    /**
     * A run of adjacent bytes.
     *
     * @param slots null unless it lies in a ring or a pool
     * @param parts in the order in which they are written; they cover the bytes
     */
    public record Store(
            String region,
            Memory memory,
            long offset,
            String hex,
            @Nullable Slots slots,
            List<Part> parts) {
        public int size() {
            return hex.length() / 2;
        }

        /** Some of its bytes. */
        public String hex(long from, int size) {
            int start = 2 * (int) (from - offset);
            return hex.substring(start, start + 2 * size);
        }
    }

    /** The slots of a ring that a store touches. The first lap is 0, and a pool has no other. */
    public record Slots(long first, long count, long lap) {}

    public enum Content {
        LAYOUT,
        /** Of the payload. */
        INLINE,
        /** The rest of the last slot. */
        PADDING,
        /** The start of the entry, copied to a region. */
        ENTRY,
        /** All slots of the entry, copied to a register. */
        WHOLE_ENTRY,
        /** The zeros that {@code align} adds. */
        ALIGNMENT,
        /** A layout in a slot that the entry passes over, so as not to cross a boundary. */
        FILLER,
        /** A layout that the device has written. Only the fields that are read are named. */
        COMPLETION
    }

    /**
     * What one statement stores. A part that meets the end of its ring is cut in two.
     *
     * @param name that of the layout, the list of bytes or the ring that is copied from; empty for zeros
     * @param source the statement; for padding, the ring
     */
    public record Part(Content content, String name, long offset, int size, List<Value> fields, Span source) {}

    /**
     * A field and what it holds.
     *
     * @param offset of the field's word, or of as much of it as lies in this part
     * @param number before the field's encoding is applied
     * @param text the number for people, with the name of its code
     * @param source the assignment; for a field that none sets, its declaration
     */
    public record Value(Field field, long offset, int size, BigInteger number, String text, Span source) {}

    /**
     * Why the request is not posted.
     *
     * @param unsupported whether the queue refuses every request of this kind
     * @param message what refuses, and the inputs that it read
     * @param source the place in the description that refuses
     */
    public record Refusal(boolean unsupported, String message, Span source) {}
}
