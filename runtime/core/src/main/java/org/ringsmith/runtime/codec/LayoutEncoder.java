package org.ringsmith.runtime.codec;

import java.lang.foreign.MemorySegment;

/**
 * Writes a layout's fields by name. {@code wrap} or {@code moveTo} starts with every field's bits at zero, the setters gather
 * values in this object, and {@link #store} writes them all. Until then the memory is not touched.
 *
 * <p>With assertions enabled, starting again is an {@link IllegalStateException} if a value has been set since the last {@link
 * #store} or {@link #discard}, because it would be lost.
 *
 * @param <E> the generated class
 */
public abstract class LayoutEncoder<E> extends Flyweight<E> {
    /** Not always, or an exception in the middle of one message would fail the next one too. */
    private static final boolean WATCHES_FOR_STORE = LayoutEncoder.class.desiredAssertionStatus();

    private boolean changed;

    /** Makes one for a layout of that size. */
    protected LayoutEncoder(int byteSize) {
        super(byteSize);
    }

    @Override
    @SuppressWarnings("unchecked")
    public final E moveTo(long offset) {
        if (WATCHES_FOR_STORE) {
            refuseLostValues();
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
        try {
            adoptNested();
            settleFields();
            encode(segment, start);
        } finally {
            offset = NOWHERE;
            if (WATCHES_FOR_STORE) {
                clear();
            }
        }
    }

    /** Gives up what was set, and writes nothing. */
    public final void discard() {
        offset = NOWHERE;
        clear();
    }

    /** Forgets all values, and which alternatives were chosen. */
    protected void clear() {
        noteChanged(false);
    }

    /** Notes that a value has been set, and gives this encoder. */
    @SuppressWarnings("unchecked")
    protected final E changed() {
        noteChanged(true);
        return (E) this;
    }

    /** Whether a value has been set in that encoder, or in one inside it. */
    protected static boolean hasChanged(LayoutEncoder<?> encoder) {
        encoder.adoptNested();
        return encoder.changed;
    }

    /** Chooses the alternative of each nested encoder that has changed, as a caller may have kept it from an earlier message. */
    protected void adoptNested() {}

    /** Sets the fixed fields, and holds each union against its tag. */
    protected void settleFields() {}

    /** Writes the values to a place that has room for them. */
    protected abstract void encode(MemorySegment segment, long offset);

    /** With assertions off, only nested encoders need the flag. They have no place, so an outer one is spared the store. */
    private void noteChanged(boolean value) {
        if (WATCHES_FOR_STORE || offset < 0) {
            changed = value;
        }
    }

    private void refuseLostValues() {
        try {
            if (hasChanged(this)) {
                throw new IllegalStateException(
                        "a value was set and never written; set values between wrap() or moveTo() and store(), and end a message that is given up with discard()");
            }
        } finally {
            discard();
        }
    }
}
