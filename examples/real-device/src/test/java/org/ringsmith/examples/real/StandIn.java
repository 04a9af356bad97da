package org.ringsmith.examples.real;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.LongStream;

/** Reaches {@code application.c}, and the preloaded kernel under it, in the working directory. */
final class StandIn {
    static final int RELIABLE = 2;

    private static final SymbolLookup SYMBOLS = library("libapplication.so").or(library("libkernel.so"));

    private StandIn() {}

    /** A CQ or QP: the provider's pointer, and the kernel's record of where its memory is. */
    record Queue(MemorySegment pointer, long inKernel) {
        long address() {
            return pointer.address();
        }

        /** As the card finds it, which is without the help of {@code mlx5dv_init_obj}. */
        MemorySegment region(String name) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment region = at(
                        call("find_region", inKernel, arena.allocateFrom(name).address()), 24);
                return at(region.get(JAVA_LONG, 8), region.get(JAVA_LONG, 16));
            }
        }

        byte[] bytes(String name) {
            return region(name).toArray(JAVA_BYTE);
        }
    }

    static Queue cq(int cqn) {
        return create(cqn, "make_cq");
    }

    static Queue qp(int qpn, Queue cq) {
        return qp(qpn, cq, RELIABLE, 16, false, false);
    }

    static Queue qp(int qpn, Queue cq, int type, int receives, boolean sharedReceives, boolean signalAll) {
        return create(qpn, "make_qp", cq.address(), type, receives, sharedReceives ? 1 : 0, signalAll ? 1 : 0);
    }

    private static Queue create(int number, String function, long... arguments) {
        long inKernel = call("expect_queue", number);
        long pointer = call(function, arguments);
        assertThat(pointer).as(function).isNotZero();
        return new Queue(MemorySegment.ofAddress(pointer), inKernel);
    }

    /** One of the card's two BlueFlame registers, with both its halves. New QPs get them in turn. */
    static MemorySegment blueFlame(int register) {
        return at(SYMBOLS.findOrThrow("device_registers").address() + 4096 + 0x800 + 512L * register, 512);
    }

    static int queuesDestroyed() {
        return at(SYMBOLS.findOrThrow("queues_destroyed").address(), 4).get(JAVA_INT, 0);
    }

    /** Every argument and result is a pointer or an integer. */
    static long call(String function, long... arguments) {
        MemoryLayout[] types = Collections.nCopies(arguments.length, JAVA_LONG).toArray(MemoryLayout[]::new);
        try {
            return (long) Linker.nativeLinker()
                    .downcallHandle(SYMBOLS.findOrThrow(function), FunctionDescriptor.of(JAVA_LONG, types))
                    .invokeWithArguments(LongStream.of(arguments).boxed().toList());
        } catch (Throwable e) {
            throw new AssertionError(function + Arrays.toString(arguments), e);
        }
    }

    private static MemorySegment at(long address, long byteSize) {
        return MemorySegment.ofAddress(address).reinterpret(byteSize);
    }

    private static SymbolLookup library(String file) {
        return SymbolLookup.libraryLookup(Path.of(file), Arena.global());
    }
}
