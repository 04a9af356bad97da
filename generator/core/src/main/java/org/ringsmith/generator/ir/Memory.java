package org.ringsmith.generator.ir;

/** Bytes that the device sees, which the application supplies under this name; or the queue's own copy of them. */
public final class Memory extends Part {
    public enum Kind {
        RING,
        RECORD,
        REGISTER,
        COMBINING,
        /** The queue's own copy of a ring that cannot be read. The device never sees it. */
        STAGING,
        /** A message that the queue owns, and hands to the application. */
        CALLBACK;

        public boolean isRegister() {
            return this == REGISTER || this == COMBINING;
        }
    }

    /** The process's whole address space, in which an offset is an address. Nothing checks an access to it. */
    public static final Memory ALL = new Memory("all", Kind.RING, Val.number(Long.MAX_VALUE));

    private final Kind kind;
    private final Val byteSize;
    private final int alignment;

    public Memory(String name, Kind kind, Val byteSize) {
        this(name, kind, byteSize, Long.BYTES);
    }

    public Memory(String name, Kind kind, Val byteSize, int alignment) {
        super(name);
        this.alignment = alignment;
        this.kind = kind;
        this.byteSize = byteSize;
    }

    public Kind kind() {
        return kind;
    }

    public Val byteSize() {
        return byteSize;
    }

    /** The widest word that is reached in it, and so the most that its address need be a multiple of. */
    public int alignment() {
        return alignment;
    }
}
