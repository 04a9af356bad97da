package org.ringsmith.runtime.registration;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps the arenas of registered memory from closing. The device would go on writing to pages that the allocator has
 * given to someone else, and no check in Java could see it.
 *
 * <p>The JDK has one way to hold an arena open: a native call keeps its arguments alive. So a thread for each arena
 * passes a segment to a native function that is really Java, and sleeps in it. Callers must not use this concurrently.
 */
public final class ArenaHolds {
    /** The type of {@link #SLEEP} as a native function. */
    public static final FunctionDescriptor SLEEP_TYPE = FunctionDescriptor.ofVoid(ADDRESS);

    /** The Java that the native function runs. */
    public static final MethodHandle SLEEP = findSleep();

    private final Map<MemorySegment.Scope, Holder> holders = new HashMap<>();
    private final MethodHandle sleepHolding;

    /** Linked only when it is needed, since that takes native access. */
    private static final class Own {
        @SuppressWarnings("restricted")
        static final MethodHandle SLEEP_HOLDING = Linker.nativeLinker()
                .downcallHandle(Linker.nativeLinker().upcallStub(SLEEP, SLEEP_TYPE, Arena.global()), SLEEP_TYPE);
    }

    /** Makes one with the native access of this module. */
    public ArenaHolds() {
        this(Own.SLEEP_HOLDING);
    }

    /** Makes one for another module, which has linked a native call to {@link #SLEEP} with its own native access. */
    public ArenaHolds(MethodHandle sleepHolding) {
        this.sleepHolding = sleepHolding;
    }

    /** From now on, closing the memory's arena throws {@link IllegalStateException}. */
    public void hold(MemorySegment memory) {
        Registrable.requireShared(memory);
        holders.computeIfAbsent(memory.scope(), _ -> new Holder(memory, sleepHolding).enter()).count++;
    }

    /** Undoes one {@link #hold}. */
    public void release(MemorySegment memory) {
        holders.computeIfPresent(memory.scope(), (_, holder) -> {
            if (--holder.count > 0) {
                return holder;
            }
            holder.leave();
            return null;
        });
    }

    private static MethodHandle findSleep() {
        try {
            return MethodHandles.lookup().findStatic(ArenaHolds.class, "sleep", SLEEP_TYPE.toMethodType());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Reached through {@link #SLEEP}. It must not throw, which would end the JVM. */
    static void sleep(MemorySegment held) {
        Holder holder = (Holder) Thread.currentThread();
        holder.entered.complete(true);
        holder.released.join();
    }

    private static final class Holder extends Thread {
        private final MemorySegment memory;
        private final MethodHandle sleepHolding;
        private final CompletableFuture<Boolean> entered = new CompletableFuture<>();
        private final CompletableFuture<Boolean> released = new CompletableFuture<>();
        private final CompletableFuture<Boolean> left = new CompletableFuture<>();
        private int count;

        Holder(MemorySegment memory, MethodHandle sleepHolding) {
            super("holder of registered memory");
            this.memory = memory;
            this.sleepHolding = sleepHolding;
            setDaemon(true);
        }

        Holder enter() {
            start();
            if (!entered.join()) {
                throw new IllegalStateException("the memory's arena is closed");
            }
            return this;
        }

        void leave() {
            released.complete(true);
            left.join();
        }

        @Override
        public void run() {
            try {
                sleepHolding.invokeExact(memory);
            } catch (IllegalStateException _) {
                // The arena is closed already, which enter() reports.
            } catch (Throwable e) {
                throw new LinkageError(e.getMessage(), e);
            } finally {
                entered.complete(false);
                left.complete(true);
            }
        }
    }
}
