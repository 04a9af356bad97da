package org.ringsmith.runtime;

import java.util.Arrays;
import java.util.Objects;

/**
 * A reusable list of receives, for {@link RecvQueue#postRecv(RecvList)}. It allocates only while it grows, and is for
 * one thread at a time.
 */
public final class RecvList {
    private RecvRequest[] requests = new RecvRequest[0];
    private int count;
    private int posted;

    /** Makes an empty list. */
    public RecvList() {}

    /** Starts a receive. Its buffers follow on the result. */
    public RecvRequest recv(long wrId) {
        if (count == requests.length) {
            requests = Arrays.copyOf(requests, Math.max(4, 2 * count));
            for (int i = count; i < requests.length; i++) {
                requests[i] = new RecvRequest();
            }
        }
        return requests[count++].wrId(wrId).clearData();
    }

    /** Empties the list and returns it. */
    public RecvList clear() {
        count = 0;
        posted = 0;
        return this;
    }

    /** The number of requests. */
    public int count() {
        return count;
    }

    /** A request, to be changed before the list is posted again. */
    public RecvRequest get(int index) {
        return requests[Objects.checkIndex(index, count)];
    }

    /** Where the last post stopped: the index of the request that was refused, or the count if none was. */
    public int posted() {
        return posted;
    }

    int postTo(RecvQueue queue, int from) {
        Objects.checkFromToIndex(from, count, count);
        int index = from;
        int code = Post.OK;
        try {
            while (index < count && (code = requests[index].appendTo(queue)) == Post.OK) {
                index++;
            }
        } finally {
            posted = index;
            queue.publish();
        }
        return code;
    }
}
