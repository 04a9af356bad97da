package org.ringsmith.runtime;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** One compare-and-swap to take and one plain store to give back. It is neither fair nor reentrant. */
final class SpinLock {
    private static final long FREE = 0;
    private static final VarHandle OWNER;

    static {
        try {
            OWNER = MethodHandles.lookup().findVarHandle(SpinLock.class, "owner", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** A thread's id, which is positive. Unlike a reference, it costs no collector barrier to store. */
    private long owner = FREE;

    void acquire() {
        long self = Thread.currentThread().threadId();
        if (!OWNER.compareAndSet(this, FREE, self)) {
            contend(self);
        }
    }

    void requireHeld() {
        if (owner != Thread.currentThread().threadId()) {
            throw new IllegalMonitorStateException("this thread does not hold the queue's lock");
        }
    }

    void release() {
        OWNER.setRelease(this, FREE);
    }

    private void contend(long self) {
        if (owner == self) {
            throw new IllegalStateException("this thread holds the queue's lock already");
        }
        long attempt = 0;
        // Waiting with loads keeps the cache line shared until the lock is free.
        while ((long) OWNER.getOpaque(this) != FREE || !OWNER.compareAndSet(this, FREE, self)) {
            Backoff.DEFAULT.idle(attempt++);
        }
    }
}
