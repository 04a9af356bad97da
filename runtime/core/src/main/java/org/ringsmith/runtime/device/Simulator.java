package org.ringsmith.runtime.device;

import java.util.Map;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Regions;

/** The device's side of a verbs device, generated from its description. Settings and regions are those of its driver. */
public interface Simulator {
    /** The host's side. */
    Driver driver();

    /** The most slots that one send request takes. */
    int maxSendSpan();

    /** Reads a QP's send queue. */
    RequestReader sendReader(Map<String, Long> settings, Regions regions);

    /** Reads a QP's receive queue. */
    RequestReader recvReader(Map<String, Long> settings, Regions regions);

    /** Writes the completions of a queue that the driver has made from the same settings and regions. */
    CompletionWriter completionWriter(Map<String, Long> settings, Regions regions, CompletionQueue queue);
}
