package org.ringsmith.uverbs;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import org.ringsmith.runtime.registration.ArenaHolds;

/** The system calls of 64-bit Linux that uverbs needs. As in the kernel, a failure is the negated {@code errno}. */
@SuppressWarnings("restricted")
final class Libc {
    static final int EPERM = 1;
    static final int ENOENT = 2;
    static final int EINTR = 4;
    static final int EIO = 5;
    static final int ENOMEM = 12;
    static final int EACCES = 13;
    static final int EFAULT = 14;
    static final int EINVAL = 22;
    static final int EMFILE = 24;
    static final int ENOTTY = 25;
    static final int EPROTONOSUPPORT = 93;
    static final int ENETUNREACH = 101;
    static final int ETIMEDOUT = 110;

    private static final int O_RDWR_CLOEXEC = 0x80002;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED = 1;
    private static final short POLLIN = 1;

    private static final Linker.Option KEEP_ERRNO = Linker.Option.captureCallState("errno");
    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();
    private static final long ERRNO_OFFSET = CALL_STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    private static final FunctionDescriptor TRANSFER = FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG);

    private static final MethodHandle OPEN = link(
            "open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT), KEEP_ERRNO, Linker.Option.firstVariadicArg(2));
    private static final MethodHandle IOCTL = link(
            "ioctl",
            FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS),
            KEEP_ERRNO,
            Linker.Option.firstVariadicArg(2));
    private static final MethodHandle READ = link("read", TRANSFER, KEEP_ERRNO);
    private static final MethodHandle WRITE = link("write", TRANSFER, KEEP_ERRNO);
    private static final MethodHandle POLL =
            link("poll", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT), KEEP_ERRNO);
    private static final MethodHandle MMAP = link(
            "mmap",
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG),
            KEEP_ERRNO);
    private static final MethodHandle MUNMAP = link("munmap", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG));
    private static final MethodHandle CLOSE = link("close", FunctionDescriptor.ofVoid(JAVA_INT));
    private static final MethodHandle STRERROR = link("strerror", FunctionDescriptor.of(ADDRESS, JAVA_INT));

    /** For {@link ArenaHolds}, since the runtime's own module may lack native access. */
    @SuppressWarnings("restricted")
    static final MethodHandle SLEEP_HOLDING = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().upcallStub(ArenaHolds.SLEEP, ArenaHolds.SLEEP_TYPE, Arena.global()),
                    ArenaHolds.SLEEP_TYPE);

    private Libc() {}

    private static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
    }

    static int open(Path file) {
        return (int) call(
                (arena, state) -> (int) OPEN.invokeExact(state, arena.allocateFrom(file.toString()), O_RDWR_CLOEXEC));
    }

    static int ioctl(int fd, long request, MemorySegment argument) {
        return (int) call((_, state) -> (int) IOCTL.invokeExact(state, fd, request, argument));
    }

    static long read(int fd, long byteSize) {
        return call((arena, state) -> (long) READ.invokeExact(state, fd, arena.allocate(byteSize), byteSize));
    }

    /** Room for the {@code errno} of {@link #write}, which is on the data path and so allocates nothing. */
    static MemorySegment callState(Arena arena) {
        return arena.allocate(CALL_STATE);
    }

    static long write(int fd, MemorySegment bytes, MemorySegment state) {
        try {
            return orErrno((long) WRITE.invokeExact(state, fd, bytes, bytes.byteSize()), state);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Gives 1 if a read would not block, and 0 if the time is up. */
    static int poll(int fd, int timeoutMillis) {
        return (int) call((arena, state) -> {
            MemorySegment pollFd = arena.allocate(JAVA_INT, 2);
            pollFd.set(JAVA_INT, 0, fd);
            pollFd.set(JAVA_SHORT, Integer.BYTES, POLLIN);
            return (int) POLL.invokeExact(state, pollFd, 1L, timeoutMillis);
        });
    }

    static long mmap(int fd, long fileOffset, long byteSize) {
        return call((_, state) ->
                (long) MMAP.invokeExact(state, 0L, byteSize, PROT_READ_WRITE, MAP_SHARED, fd, fileOffset));
    }

    static void munmap(long address, long byteSize) {
        try {
            MUNMAP.invokeExact(address, byteSize);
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

    static String strerror(int errno) {
        try {
            return ((MemorySegment) STRERROR.invokeExact(errno))
                    .reinterpret(Integer.MAX_VALUE)
                    .getString(0);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private interface Call {
        long make(Arena scratch, MemorySegment state) throws Throwable;
    }

    private static long call(Call call) {
        try (Arena scratch = Arena.ofConfined()) {
            MemorySegment state = callState(scratch);
            return orErrno(call.make(scratch, state), state);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static long orErrno(long result, MemorySegment state) {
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
