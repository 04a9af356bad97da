package org.ringsmith.runtime;

import java.util.Arrays;
import java.util.Objects;

/**
 * A reusable list of send requests, for {@link SendQueue#postSend(SendList)}. It allocates only while it grows, and is
 * for one thread at a time.
 *
 * {@snippet :
 * list.clear();
 * list.rdmaWrite(1, 0, remoteAddr, rkey).sge(addr, 4096, lkey);
 * list.send(2, SendFlags.SIGNALED).inline(message, 0, 32);
 * int code = sendQueue.postSend(list);
 * if (code != Post.OK) {
 *     long refused = list.get(list.posted()).wrId();
 * }
 * }
 */
public final class SendList extends SendBatch {
    private SendRequest[] requests = new SendRequest[0];
    private int count;
    private int posted;

    /** Makes an empty list. */
    public SendList() {}

    /** Empties the list and returns it. */
    public SendList clear() {
        count = 0;
        posted = 0;
        return this;
    }

    /** The number of requests. */
    public int count() {
        return count;
    }

    /** A request, to be changed before the list is posted again. */
    public SendRequest get(int index) {
        return requests[Objects.checkIndex(index, count)];
    }

    /** Where the last post stopped: the index of the request that was refused, or the count if none was. */
    public int posted() {
        return posted;
    }

    @Override
    SendRequest next() {
        if (count == requests.length) {
            requests = Arrays.copyOf(requests, Math.max(4, 2 * count));
            for (int i = count; i < requests.length; i++) {
                requests[i] = new SendRequest(false);
            }
        }
        return requests[count++];
    }

    int postTo(SendQueue queue, int from) {
        Objects.checkFromToIndex(from, count, count);
        int index = from;
        try {
            for (; index < count; index++) {
                int code = requests[index].appendTo(queue);
                if (code != Post.OK) {
                    return code;
                }
            }
            return Post.OK;
        } finally {
            posted = index;
            queue.publish();
        }
    }
}
