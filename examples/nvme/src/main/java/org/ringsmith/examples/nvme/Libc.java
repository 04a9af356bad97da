package org.ringsmith.examples.nvme;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.stream.Stream;
import org.ringsmith.examples.nvme.vfio.Ioctl;

/** The system calls that set a device up. None is made while commands run, so none needs to be fast. */
@SuppressWarnings("restricted")
final class Libc {
    private static final int O_RDWR_CLOEXEC = 0x80002;
    private static final Linker.Option KEEP_ERRNO = Linker.Option.captureCallState("errno");
    private static final Linker.Option VARIADIC = Linker.Option.firstVariadicArg(2);
    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();

    private static final MethodHandle OPEN =
            link("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT), KEEP_ERRNO, VARIADIC);
    private static final MethodHandle IOCTL =
            link("ioctl", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS), KEEP_ERRNO, VARIADIC);
    private static final MethodHandle PWRITE =
            link("pwrite", FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_LONG), KEEP_ERRNO);
    private static final MethodHandle CLOSE = link("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), KEEP_ERRNO);
    private static final MethodHandle STRERROR = link("strerror", FunctionDescriptor.of(ADDRESS, JAVA_INT));

    private Libc() {}

    private static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
    }

    static int open(String file) throws IOException {
        return call("cannot open " + file, OPEN, Arena.ofAuto().allocateFrom(file), O_RDWR_CLOEXEC);
    }

    static int ioctl(int fd, Ioctl request, MemorySegment argument) throws IOException {
        return call("vfio refuses " + request, IOCTL, fd, (long) request.code(), argument);
    }

    static void write(int fd, long offset, MemorySegment bytes) throws IOException {
        call("cannot write to the device", PWRITE, fd, bytes, bytes.byteSize(), offset);
    }

    static void close(int fd) throws IOException {
        call("cannot close a file of vfio", CLOSE, fd);
    }

    private static int call(String failure, MethodHandle function, Object... arguments) throws IOException {
        MemorySegment state = Arena.ofAuto().allocate(CALL_STATE);
        Object[] all = Stream.concat(Stream.of(state), Stream.of(arguments)).toArray();
        int result = ((Number) invoke(function, all)).intValue();
        if (result == -1) {
            int errno = state.get(JAVA_INT, CALL_STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno")));
            MemorySegment cause = ((MemorySegment) invoke(STRERROR, errno)).reinterpret(Integer.MAX_VALUE);
            throw new IOException(failure + ": " + cause.getString(0));
        }
        return result;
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
