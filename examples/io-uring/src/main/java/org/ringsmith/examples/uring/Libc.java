package org.ringsmith.examples.uring;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/** The system calls of 64-bit Linux that the example needs. As in a completion, a failure is the negated errno. */
@SuppressWarnings("restricted")
final class Libc {
    static final int EPERM = 1;
    static final int EINTR = 4;
    static final int EAGAIN = 11;
    static final int EACCES = 13;
    static final int EBUSY = 16;
    static final int EINVAL = 22;
    static final int ENOSYS = 38;

    private static final long IO_URING_SETUP = 425;
    private static final long IO_URING_ENTER = 426;
    private static final int O_RDONLY = 0;
    private static final int O_WRONLY_CREAT_EXCL = 0xc1;
    private static final int O_CLOEXEC = 0x80000;

    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();
    private static final long ERRNO_OFFSET = CALL_STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));

    private static final FunctionDescriptor SEVEN_LONGS = FunctionDescriptor.of(
            JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle SYSCALL =
            link("syscall", SEVEN_LONGS, Linker.Option.captureCallState("errno"), Linker.Option.firstVariadicArg(1));
    private static final MethodHandle SYSCALL_WITHOUT_ERRNO =
            link("syscall", SEVEN_LONGS, Linker.Option.firstVariadicArg(1));
    private static final MethodHandle OPEN = link(
            "open",
            FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT),
            Linker.Option.captureCallState("errno"),
            Linker.Option.firstVariadicArg(2));
    private static final MethodHandle CLOSE = link("close", FunctionDescriptor.ofVoid(JAVA_INT));
    private static final MethodHandle STRERROR = link("strerror", FunctionDescriptor.of(ADDRESS, JAVA_INT));

    private Libc() {}

    private static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
    }

    private static MemorySegment callState() {
        return Arena.ofAuto().allocate(CALL_STATE);
    }

    /** The caller keeps {@code params} alive. */
    static int setup(int entries, MemorySegment params) {
        return syscall(IO_URING_SETUP, entries, params.address(), 0, 0);
    }

    /** Keeping errno slows every call. One that fails has taken no request, so it is made again to learn why. */
    static int enter(int fd, long toSubmit, long minComplete, long flags) {
        long taken;
        try {
            taken = (long)
                    SYSCALL_WITHOUT_ERRNO.invokeExact(IO_URING_ENTER, (long) fd, toSubmit, minComplete, flags, 0L, 0L);
        } catch (Throwable e) {
            throw unchecked(e);
        }
        return taken >= 0 ? (int) taken : syscall(IO_URING_ENTER, fd, toSubmit, minComplete, flags);
    }

    private static int syscall(long number, long a, long b, long c, long d) {
        MemorySegment state = callState();
        try {
            return orErrno((int) (long) SYSCALL.invokeExact(state, number, a, b, c, d, 0L, 0L), state);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static int openToRead(Path file) {
        return open(file, O_RDONLY, 0);
    }

    /** Fails if the file exists. */
    static int create(Path file, int mode) {
        return open(file, O_WRONLY_CREAT_EXCL, mode);
    }

    private static int open(Path file, int flags, int mode) {
        MemorySegment state = callState();
        MemorySegment name = Arena.ofAuto().allocateFrom(file.toString());
        try {
            return orErrno((int) OPEN.invokeExact(state, name, flags | O_CLOEXEC, mode), state);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void close(int fd) {
        try {
            CLOSE.invokeExact(fd);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** The text of a negative result. */
    static String describe(int failure) {
        try {
            return ((MemorySegment) STRERROR.invokeExact(-failure))
                    .reinterpret(Integer.MAX_VALUE)
                    .getString(0);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static int orErrno(int result, MemorySegment state) {
        return result == -1 ? -state.get(JAVA_INT, ERRNO_OFFSET) : result;
    }

    /** A downcall declares {@code Throwable}, but throws nothing that is checked. */
    static RuntimeException unchecked(Throwable e) {
        if (e instanceof Error error) {
            throw error;
        }
        return e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
    }
}
