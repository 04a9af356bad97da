package org.ringsmith.uverbs;

import java.util.concurrent.TimeUnit;
import org.ringsmith.uverbs.abi.CompletionEvent;

/** The file from which one completion queue's events are read. */
final class EventChannel implements AutoCloseable {
    /** A thread in a system call sees neither an interrupt nor a close, so it comes back this often to look. */
    private static final long SLICE_MILLIS = 100;

    private final Descriptor file;

    EventChannel(int fd) {
        this.file = new Descriptor(fd, "the completion queue");
    }

    /** Takes one event. Returns false if the time is up. */
    boolean await(long timeoutNanos) throws InterruptedException {
        long startNanos = System.nanoTime();
        long leftNanos = Math.max(timeoutNanos, 0);
        do {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (take((int) Math.min(Math.ceilDiv(leftNanos, TimeUnit.MILLISECONDS.toNanos(1)), SLICE_MILLIS))) {
                return true;
            }
            leftNanos = Math.max(timeoutNanos, 0) - (System.nanoTime() - startNanos);
        } while (leftNanos > 0);
        return false;
    }

    /** One thread at a time, or a second would block in reading the event that the first has taken. */
    private synchronized boolean take(int timeoutMillis) {
        long result = file.use(fd -> {
            int ready = Libc.poll(fd, timeoutMillis);
            return ready > 0 ? Libc.read(fd, CompletionEvent.SIZE) : ready;
        });
        if (result < 0 && result != -Libc.EINTR) {
            throw Failures.of("wait for a completion event", (int) -result);
        }
        return result > 0;
    }

    @Override
    public void close() {
        file.close();
    }
}
