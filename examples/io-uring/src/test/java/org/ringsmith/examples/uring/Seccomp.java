package org.ringsmith.examples.uring;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;

/** Forbids io_uring as a container does, but only to one thread that is started for the purpose. */
@SuppressWarnings("restricted")
final class Seccomp {
    private static final int PR_SET_SECCOMP = 22;
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final long MODE_FILTER = 2;

    private static final long LOAD_CALL_NUMBER = 0x20;
    private static final long SKIP_ONE_UNLESS_SETUP = 425L << 32 | 1 << 24 | 0x15;
    private static final long RETURN_EPERM = 0x0005_0001L << 32 | 0x06;
    private static final long RETURN_ALLOW = 0x7fff_0000L << 32 | 0x06;

    private static final MethodHandle PRCTL = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().findOrThrow("prctl"),
                    FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.firstVariadicArg(1));

    private Seccomp() {}

    static int withoutIoUring(IntSupplier action) throws Exception {
        FutureTask<Optional<Integer>> task =
                new FutureTask<>(() -> forbid() ? Optional.of(action.getAsInt()) : Optional.empty());
        Thread.ofPlatform().start(task);
        assumeTrue(task.get().isPresent(), "needs a kernel with seccomp filters");
        return task.get().orElseThrow();
    }

    private static boolean forbid() {
        try (Arena arena = Arena.ofConfined()) {
            long[] steps = {LOAD_CALL_NUMBER, SKIP_ONE_UNLESS_SETUP, RETURN_EPERM, RETURN_ALLOW};
            MemorySegment program = arena.allocateFrom(
                    JAVA_LONG,
                    steps.length,
                    arena.allocateFrom(JAVA_LONG, steps).address());
            return (int) PRCTL.invokeExact(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0
                    && (int) PRCTL.invokeExact(PR_SET_SECCOMP, MODE_FILTER, program.address(), 0L, 0L) == 0;
        } catch (Throwable e) {
            throw Libc.unchecked(e);
        }
    }
}
