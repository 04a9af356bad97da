package org.ringsmith.runtime.codec;

import java.lang.foreign.MemorySegment;
import org.ringsmith.runtime.support.Codec;

/**
 * Writes a layout's fields by name. {@code wrap} or {@code moveTo} starts with every field's bits at zero, the setters gather
 * values in this object, and {@link #store} writes them all. Until then the memory is not touched.
 *
 * <p>With assertions enabled, starting again is an {@link IllegalStateException} if the last start led to no {@link #store},
 * {@link #discard} or refused value.
 *
 * @param <E> the generated class
 */
public abstract class LayoutEncoder<E> extends Flyweight<E> {
    /** Not always, or an exception in the middle of one message would fail the next one too. */
    private static final boolean WATCHES_FOR_STORE = LayoutEncoder.class.desiredAssertionStatus();

    private int refusalsAtStart;

    /** Makes one for a layout of that size. */
    protected LayoutEncoder(int byteSize) {
        super(byteSize);
    }

    @Override
    @SuppressWarnings("unchecked")
    public final E moveTo(long offset) {
        if (WATCHES_FOR_STORE) {
            requireEnded();
        }
        place(offset);
        clear();
        return (E) this;
    }

    /**
     * Writes every byte of the layout, each word once, and reads none. Fields that were not set get zero bits, and fixed ones
     * their values.
     *
     * @throws IllegalArgumentException if a union's tag does not select the alternative that was set, or the memory is
     *     read-only. Nothing is written then.
     * @throws IllegalStateException unless {@code wrap} or {@code moveTo} has been called since the last store
     */
    public final void store() {
        long start = offset;
        if (start < 0) {
            throw new IllegalStateException(
                    "store() needs a wrap() or moveTo() before it; a nested layout is stored by the encoder that holds it");
        }
        offset = NOWHERE;
        settleFields();
        encode(segment, start);
    }

    /** Gives up what was set, and writes nothing. */
    public final void discard() {
        offset = NOWHERE;
    }

    /** Forgets all values, and which alternatives were chosen. */
    protected abstract void clear();

    /** Sets the fixed fields, and holds each union against its tag. */
    protected void settleFields() {}

    /** Writes the values to a place that has room for them. */
    protected abstract void encode(MemorySegment segment, long offset);

    private void requireEnded() {
        boolean forgotten = offset >= 0 && refusalsAtStart == Codec.refusals();
        offset = NOWHERE;
        refusalsAtStart = Codec.refusals();
        if (forgotten) {
            throw new IllegalStateException(
                    "what was set since the last wrap() or moveTo() was never written; end it with store() or discard()");
        }
    }
}
