package org.ringsmith.runtime.codec;

/**
 * Reads a layout's fields by name. Each getter reads the wrapped memory when it is called, which may be read-only.
 *
 * @param <D> the generated class
 */
public abstract class LayoutDecoder<D> extends Flyweight<D> {
    /** Makes one for a layout of that size. */
    protected LayoutDecoder(int byteSize) {
        super(byteSize);
    }

    @Override
    @SuppressWarnings("unchecked")
    public final D moveTo(long offset) {
        place(offset);
        return (D) this;
    }

    /** The bytes and a line for each field, for people to read. */
    public abstract String dump();
}
