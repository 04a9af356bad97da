package org.ringsmith.runtime.registration;

import static org.ringsmith.runtime.MemoryAccess.ALL;
import static org.ringsmith.runtime.MemoryAccess.LOCAL_WRITE;
import static org.ringsmith.runtime.MemoryAccess.REMOTE_READ;

import java.lang.foreign.MemorySegment;

/** The rules that memory must meet before a device may reach it. Each method throws {@link IllegalArgumentException}. */
public final class Registrable {
    /** It is never started, so no arena is confined to it. */
    private static final Thread STRANGER =
            Thread.ofVirtual().inheritInheritableThreadLocals(false).unstarted(() -> {});

    private Registrable() {}

    /** Checks the memory, and the flags of {@code MemoryAccess} that it is to get. */
    public static void require(MemorySegment memory, int access) {
        boolean written = (access & LOCAL_WRITE) != 0;
        if ((access & ~ALL) != 0 || (!written && (access & ~REMOTE_READ) != 0)) {
            throw new IllegalArgumentException(
                    "0x" + Integer.toHexString(access) + " is not made of the flags of MemoryAccess");
        }
        if (!memory.isNative() || memory.byteSize() == 0) {
            throw new IllegalArgumentException("a device needs at least a byte of native memory; use an Arena");
        }
        if (memory.isReadOnly() && written) {
            throw new IllegalArgumentException("the memory is read-only; allow no access but REMOTE_READ");
        }
    }

    /** Checks that the memory is of an arena that another thread can use. */
    public static void requireShared(MemorySegment memory) {
        if (!memory.isAccessibleBy(STRANGER)) {
            throw new IllegalArgumentException(
                    "a confined arena could be closed while the device uses its memory; use Arena.ofShared()");
        }
    }
}
