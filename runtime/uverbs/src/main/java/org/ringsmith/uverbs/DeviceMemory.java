package org.ringsmith.uverbs;

import java.util.Set;

/**
 * Keeps generated queues off a card where their barriers may be too weak.
 *
 * <p>Java's fences order memory between processors. On x86-64 that also orders it towards a device; on others, such as
 * Arm, C providers use stronger instructions, which Java does not offer.
 */
public final class DeviceMemory {
    /** The system property that, set to {@code true}, allows device memory on every processor. */
    public static final String OPT_IN = "ringsmith.allowUnverifiedBarriers";

    private static final Set<String> KNOWN_PROCESSORS = Set.of("amd64", "x86_64");

    private DeviceMemory() {}

    /**
     * Call this before handing generated queues a register, or a ring that a card reaches by DMA.
     *
     * @param device its name, for the message
     * @throws UverbsException unless the barriers are known to suffice on this processor, or the user has opted in
     */
    public static void requireKnownBarriers(String device) {
        String processor = System.getProperty("os.arch");
        if (!KNOWN_PROCESSORS.contains(processor) && !Boolean.getBoolean(OPT_IN)) {
            throw new UverbsException("cannot attach to the device memory of " + device + " on " + processor
                    + ": Java's fences are known to suffice only on x86-64, and the card might read stale entries."
                    + " To accept that risk, run with -D" + OPT_IN + "=true");
        }
    }
}
