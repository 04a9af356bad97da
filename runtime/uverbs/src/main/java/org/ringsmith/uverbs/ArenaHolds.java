package org.ringsmith.uverbs;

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
final class ArenaHolds {
    private static final MethodHandle SLEEP_HOLDING = linkSleep();

    private final Map<MemorySegment.Scope, Holder> holders = new HashMap<>();

    /** From now on, closing the memory's arena throws {@link IllegalStateException}. */
    void hold(MemorySegment memory) {
        holders.computeIfAbsent(memory.scope(), _ -> new Holder(memory).enter()).count++;
    }

    /** Undoes one {@link #hold}. */
    void release(MemorySegment memory) {
        holders.computeIfPresent(memory.scope(), (_, holder) -> {
            if (--holder.count > 0) {
                return holder;
            }
            holder.leave();
            return null;
        });
    }

    @SuppressWarnings("restricted")
    private static MethodHandle linkSleep() {
        try {
            FunctionDescriptor type = FunctionDescriptor.ofVoid(ADDRESS);
            MethodHandle sleep = MethodHandles.lookup().findStatic(ArenaHolds.class, "sleep", type.toMethodType());
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(linker.upcallStub(sleep, type, Arena.global()), type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Reached through {@link #SLEEP_HOLDING}. It must not throw, which would end the JVM. */
    static void sleep(MemorySegment held) {
        Holder holder = (Holder) Thread.currentThread();
        holder.entered.complete(true);
        holder.released.join();
    }

    private static final class Holder extends Thread {
        private final MemorySegment memory;
        private final CompletableFuture<Boolean> entered = new CompletableFuture<>();
        private final CompletableFuture<Boolean> released = new CompletableFuture<>();
        private final CompletableFuture<Boolean> left = new CompletableFuture<>();
        private int count;

        Holder(MemorySegment memory) {
            super("holder of registered memory");
            this.memory = memory;
            setDaemon(true);
        }

        Holder enter() {
            if (!memory.isAccessibleBy(this)) {
                throw new IllegalArgumentException(
                        "a confined arena could be closed while the device uses its memory; use Arena.ofShared()");
            }
            start();
            if (!entered.join()) {
                throw Failures.closed("the memory's arena");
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
                SLEEP_HOLDING.invokeExact(memory);
            } catch (IllegalStateException _) {
                // The arena is closed already, which enter() reports.
            } catch (Throwable e) {
                throw Libc.unchecked(e);
            } finally {
                entered.complete(false);
                left.complete(true);
            }
        }
    }
}
