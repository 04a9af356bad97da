package org.ringsmith.generator.ir;

/** Bytes that the application supplies under this name, and that the device sees. */
public final class Memory extends Part {
    public enum Kind {
        RING,
        RECORD,
        REGISTER,
        COMBINING,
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

    public Memory(String name, Kind kind, Val byteSize) {
        super(name);
        this.kind = kind;
        this.byteSize = byteSize;
    }

    public Kind kind() {
        return kind;
    }

    public Val byteSize() {
        return byteSize;
    }
}
