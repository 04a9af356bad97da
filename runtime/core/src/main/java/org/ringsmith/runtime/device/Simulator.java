package org.ringsmith.runtime.device;

import java.util.Map;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Feature;
import org.ringsmith.runtime.Regions;

/** The device's side of a verbs device, generated from its description. Settings and regions are those of its driver. */
public interface Simulator {
    /** The host's side. */
    Driver driver();

    /** Whether the driver has that kind of queue, and it can be read here. */
    default boolean supports(Feature feature) {
        return feature != Feature.SHARED_RECEIVES && driver().supports(feature);
    }

    /** The most slots that one send request takes. */
    int maxSendSpan();

    /** The least value of the setting {@code sq_depth}. */
    default long leastSendDepth() {
        return 1;
    }

    /** Reads a QP's send queue. */
    RequestReader sendReader(Map<String, Long> settings, Regions regions);

    /** Reads a QP's receive queue. */
    RequestReader recvReader(Map<String, Long> settings, Regions regions);

    /**
     * Reads a shared receive queue.
     *
     * @throws UnsupportedOperationException unless this supports {@link Feature#SHARED_RECEIVES}
     */
    default RequestReader srqReader(Map<String, Long> settings, Regions regions) {
        throw new UnsupportedOperationException(driver().name() + " has no reader of shared receive queues");
    }

    /** Writes the completions of a queue that the driver has made from the same settings and regions. */
    CompletionWriter completionWriter(Map<String, Long> settings, Regions regions, CompletionQueue queue);
}
