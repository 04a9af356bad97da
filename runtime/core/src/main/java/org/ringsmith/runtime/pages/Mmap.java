package org.ringsmith.runtime.pages;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.stream.Stream;

/** The calls by which 64-bit Linux maps pages. Initializing this class needs native access. */
@SuppressWarnings("restricted")
final class Mmap {
    private static final int PROT_NONE = 0;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED = 1;
    private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
    private static final int MREMAP_MAYMOVE_FIXED = 3;

    private static final Linker.Option KEEP_ERRNO = Linker.Option.captureCallState("errno");
    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();

    private static final MethodHandle MMAP = link(
            "mmap",
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG),
            KEEP_ERRNO);
    private static final MethodHandle MREMAP = link(
            "mremap",
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_LONG),
            KEEP_ERRNO,
            Linker.Option.firstVariadicArg(4));
    private static final MethodHandle MPROTECT =
            link("mprotect", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT), KEEP_ERRNO);
    private static final MethodHandle MUNMAP =
            link("munmap", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG), KEEP_ERRNO);
    private static final MethodHandle STRERROR = link("strerror", FunctionDescriptor.of(ADDRESS, JAVA_INT));

    static final long PAGE_SIZE = (int) invoke(link("getpagesize", FunctionDescriptor.of(JAVA_INT)));

    private Mmap() {}

    private static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
    }

    static long zeros(long byteSize) {
        return call("map " + byteSize + " bytes", MMAP, 0L, byteSize, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0L);
    }

    static long file(int fd, long fileOffset, long byteSize) {
        String action = "map " + byteSize + " bytes at offset " + fileOffset + " of descriptor " + fd;
        return call(action, MMAP, 0L, byteSize, PROT_READ_WRITE, MAP_SHARED, fd, fileOffset);
    }

    /**
     * Puts zeroed pages in the place of others, in one step for all threads. They are mapped elsewhere first: a mapping
     * straight onto the old ones could run out of memory after it had removed them.
     */
    static void replaceWithZeros(long address, long byteSize) {
        long zeros = zeros(byteSize);
        try {
            call("replace pages", MREMAP, zeros, byteSize, byteSize, MREMAP_MAYMOVE_FIXED, address);
        } catch (UncheckedIOException e) {
            unmap(zeros, byteSize);
            throw e;
        }
    }

    static void forbidPage(long address) {
        call("protect a page", MPROTECT, address, PAGE_SIZE, PROT_NONE);
    }

    static void unmap(long address, long byteSize) {
        call("unmap pages", MUNMAP, address, byteSize);
    }

    static MemorySegment view(long address, long byteSize, Arena arena) {
        return MemorySegment.ofAddress(address).reinterpret(byteSize, arena, null);
    }

    private static long call(String action, MethodHandle function, Object... arguments) {
        try (Arena scratch = Arena.ofConfined()) {
            MemorySegment state = scratch.allocate(CALL_STATE);
            Object[] all = Stream.concat(Stream.of(state), Stream.of(arguments)).toArray();
            long result = ((Number) invoke(function, all)).longValue();
            if (result == -1) {
                int errno = state.get(JAVA_INT, CALL_STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno")));
                MemorySegment cause = ((MemorySegment) invoke(STRERROR, errno)).reinterpret(Integer.MAX_VALUE);
                String message = "cannot " + action + ": " + cause.getString(0);
                throw new UncheckedIOException(message, new IOException(message));
            }
            return result;
        }
    }

    private static Object invoke(MethodHandle function, Object... arguments) {
        try {
            return function.invokeWithArguments(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}
