package org.ringsmith.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Posts a batch of send requests, all or nothing. It is reusable, and for one thread at a time. Errors wait for {@link
 * #complete()}; after the first, nothing more is written to the ring.
 *
 * {@snippet :
 * try (SendBuilder batch = builder.start()) {
 *     batch.rdmaWrite(1, 0, remoteAddr, rkey).sge(addr, 4096, lkey);
 *     batch.send(2, SendFlags.SIGNALED).inline(message, 0, 32);
 *     int code = batch.complete();
 * }
 * }
 *
 * <p>Starting a request outside a batch throws {@link IllegalStateException}.
 *
 * @see SendQueue#newBuilder()
 * @see LockedSendQueue#newBuilder()
 */
public final class SendBuilder extends SendBatch implements AutoCloseable {
    private final SendQueue queue;
    private final @Nullable SpinLock lock;
    private final SendRequest request = new SendRequest(true);
    private boolean open;
    private boolean pending;
    private int code;
    private int accepted;

    SendBuilder(SendQueue queue, @Nullable SpinLock lock) {
        this.queue = queue;
        this.lock = lock;
    }

    /**
     * Opens a batch, and returns this. Requests that were appended to the queue itself and not published share the
     * batch's fate.
     *
     * @throws IllegalStateException if a batch is open already
     */
    public SendBuilder start() {
        if (open) {
            throw new IllegalStateException("a batch is open already: complete or abort it first");
        }
        if (lock != null) {
            lock.acquire();
        }
        open = true;
        pending = false;
        code = Post.OK;
        accepted = 0;
        return this;
    }

    /**
     * Ends the batch. If every request was accepted, publishes them all with one doorbell; otherwise publishes none.
     *
     * @return {@link Post#OK}, or the code of the first request that was refused
     * @throws IllegalStateException if no batch is open
     */
    public int complete() {
        requireOpen();
        boolean published = false;
        try {
            appendPending();
            if (code == Post.OK) {
                queue.publish();
                published = true;
            }
            return code;
        } finally {
            end(published);
        }
    }

    /** Ends the batch and takes all its requests back. Does nothing if no batch is open. */
    public void abort() {
        if (open) {
            end(false);
        }
    }

    /** The same as {@link #abort()}, so that an exception leaves no batch open and no lock held. */
    @Override
    public void close() {
        abort();
    }

    /** After {@link #complete()}: the index of the request that was refused, or the size of the batch if none was. */
    public int accepted() {
        return accepted;
    }

    @Override
    SendRequest next() {
        requireOpen();
        appendPending();
        pending = true;
        return request;
    }

    private void appendPending() {
        if (pending && code == Post.OK) {
            // Should the queue throw, the batch has lost a request and must not be published.
            code = Post.INVALID;
            code = request.appendTo(queue);
            if (code == Post.OK) {
                accepted++;
            }
        }
    }

    private void end(boolean published) {
        open = false;
        try {
            if (!published) {
                queue.abort();
            }
        } finally {
            if (lock != null) {
                lock.release();
            }
        }
    }

    private void requireOpen() {
        if (!open) {
            throw new IllegalStateException("no batch is open: call start() first");
        }
    }
}
