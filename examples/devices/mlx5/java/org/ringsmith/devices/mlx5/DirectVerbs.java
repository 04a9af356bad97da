package org.ringsmith.devices.mlx5;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ringsmith.uverbs.DeviceMemory;
import org.ringsmith.uverbs.UverbsException;

/** The calls and structures of {@code infiniband/verbs.h} and {@code infiniband/mlx5dv.h} that adoption needs. */
@SuppressWarnings("restricted")
final class DirectVerbs {
    private static final int EOPNOTSUPP = 95;
    private static final int IBV_QP_CAP = 1 << 19;
    /** More than any of the structures takes. */
    private static final int STRUCT_ROOM = 256;

    /** Two owners of one object would free it twice. */
    private static final Set<Long> ADOPTED = ConcurrentHashMap.newKeySet();

    private DirectVerbs() {}

    /** Of {@code struct mlx5dv_cq}. */
    record CqMemory(long ring, long dbrec, int depth, int cqeSize, long registers, int cqn) {}

    /** Of {@code struct mlx5dv_qp}. */
    record QpMemory(
            long dbrec, long sq, int sqDepth, long rq, int rqDepth, int rqSlotSize, long register, int blueFlameSize) {}

    /** Of {@code struct ibv_qp}. */
    record QpFields(long sendCq, long recvCq, long srq, int qpn, int type) {}

    /** Of {@code struct ibv_qp_init_attr}. */
    record QpGrant(int maxSendWr, int maxSendSge, int maxInline, boolean signalAll) {}

    /** Makes the owner of an object, if it has none. A refused object remains the caller's. */
    static <T> T adopt(MemorySegment object, Supplier<T> owner) {
        DeviceMemory.requireKnownBarriers("mlx5");
        if (!object.isNative() || object.address() == 0) {
            throw new IllegalArgumentException("needs a pointer that libibverbs has returned, not " + object);
        }
        if (!ADOPTED.add(object.address())) {
            throw new IllegalArgumentException("the object has been adopted already");
        }
        try {
            return owner.get();
        } catch (RuntimeException e) {
            ADOPTED.remove(object.address());
            throw e;
        }
    }

    /** Frees an adopted object with {@code ibv_destroy_qp} or {@code ibv_destroy_cq}. */
    static void destroy(String function, MemorySegment object) {
        ADOPTED.remove(object.address());
        call(function, FunctionDescriptor.of(JAVA_INT, ADDRESS), object);
    }

    static CqMemory cqMemory(MemorySegment cq) {
        MemorySegment out = initObject(cq, 1);
        return new CqMemory(
                out.get(JAVA_LONG, 0),
                out.get(JAVA_LONG, 8),
                out.get(JAVA_INT, 16),
                out.get(JAVA_INT, 20),
                out.get(JAVA_LONG, 24),
                out.get(JAVA_INT, 32));
    }

    static QpMemory qpMemory(MemorySegment qp) {
        MemorySegment out = initObject(qp, 0);
        return new QpMemory(
                out.get(JAVA_LONG, 0),
                out.get(JAVA_LONG, 8),
                out.get(JAVA_INT, 16),
                out.get(JAVA_LONG, 24),
                out.get(JAVA_INT, 32),
                out.get(JAVA_INT, 36),
                out.get(JAVA_LONG, 40),
                out.get(JAVA_INT, 48));
    }

    static QpFields qpFields(MemorySegment qp) {
        MemorySegment fields = qp.reinterpret(64);
        return new QpFields(
                fields.get(JAVA_LONG, 24),
                fields.get(JAVA_LONG, 32),
                fields.get(JAVA_LONG, 40),
                fields.get(JAVA_INT, 52),
                fields.get(JAVA_INT, 60));
    }

    static QpGrant qpGrant(MemorySegment qp) {
        MemorySegment init = struct();
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, ADDRESS);
        call("ibv_query_qp", type, qp, struct(), IBV_QP_CAP, init);
        return new QpGrant(
                init.get(JAVA_INT, 32), init.get(JAVA_INT, 40), init.get(JAVA_INT, 48), init.get(JAVA_INT, 56) != 0);
    }

    /** The provider's memory, for as long as the arena is open. */
    static MemorySegment view(long address, long byteSize, Arena arena) {
        return MemorySegment.ofAddress(address).reinterpret(byteSize, arena, null);
    }

    /** Whether the two words of a doorbell record are as a new queue has them. */
    static boolean isUntouched(long dbrec) {
        return view(dbrec, Long.BYTES, Arena.global()).get(JAVA_LONG, 0) == 0;
    }

    /** {@code struct mlx5dv_obj} has two pointers, in and out, for each kind. A kind's flag is the bit of its number. */
    private static MemorySegment initObject(MemorySegment object, int kind) {
        MemorySegment pairs = struct();
        MemorySegment out = struct();
        pairs.setAtIndex(ADDRESS, 2L * kind, object);
        pairs.setAtIndex(ADDRESS, 2L * kind + 1, out);
        call("mlx5dv_init_obj", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG), pairs, 1L << kind);
        return out;
    }

    private static MemorySegment struct() {
        return Arena.ofAuto().allocate(STRUCT_ROOM, Long.BYTES);
    }

    /** Calls a function that returns 0 or an {@code errno}. */
    private static void call(String function, FunctionDescriptor type, Object... arguments) {
        MethodHandle handle = Linker.nativeLinker().downcallHandle(library().findOrThrow(function), type);
        int errno;
        try {
            errno = (int) handle.invokeWithArguments(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (errno != 0) {
            throw new UverbsException(
                    function + " failed with errno " + errno
                            + (errno == EOPNOTSUPP ? ". Adopt only the queues of an mlx5 device" : ""),
                    errno);
        }
    }

    /** A lookup in the provider also finds the functions of libibverbs, which it links to. */
    private static SymbolLookup library() {
        try {
            return SymbolLookup.libraryLookup("libmlx5.so.1", Arena.global());
        } catch (IllegalArgumentException _) {
            throw new UverbsException("cannot load libmlx5.so.1. Install rdma-core's providers (ibverbs-providers)");
        }
    }
}
