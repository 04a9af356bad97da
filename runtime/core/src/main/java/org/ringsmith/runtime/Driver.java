package org.ringsmith.runtime;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Creates one device's verbs queues for code that does not know the device. One is generated for each device that has
 * a completion queue, and a send or a receive queue. Every request of a side that it lacks is {@link Post#UNSUPPORTED}.
 *
 * <p>Settings are the values of the description's contexts, by name, with 0 and 1 for bools. Those that the device does
 * not have are ignored, unless the driver is {@link #strict}, and those that are left out take the description's defaults.
 * Every method throws {@link IllegalArgumentException} for a setting that is missing or out of range, or a region that is
 * missing or too small.
 */
public interface Driver {
    /** What settings are given for. */
    enum Role {
        /** A completion queue. */
        CQ,
        /** A completion queue for receives. */
        RECV_CQ,
        /** A QP, with both its work queues. */
        QP,
        /** A shared receive queue. */
        SRQ
    }

    /** The device's name in its description. */
    String name();

    /** Whether the description has that kind of queue. */
    default boolean supports(Feature feature) {
        return false;
    }

    /** The names of the settings that such a queue has. Empty if the driver was generated before this method existed. */
    default Optional<Set<String>> settingNames(Role role) {
        return Optional.empty();
    }

    /**
     * The same driver, but each method refuses a setting that is not among its queue's {@link #settingNames}.
     *
     * @throws UnsupportedOperationException if this driver does not give those names
     */
    default Driver strict() {
        return new StrictDriver(this);
    }

    /** What a completion queue with these settings needs. */
    List<RegionSpec> cqRegions(Map<String, Long> settings);

    /** What the two work queues of a QP with these settings need. */
    List<RegionSpec> qpRegions(Map<String, Long> settings);

    /** Creates a completion queue on a ring that the device has not used yet. */
    CompletionQueue createCq(Map<String, Long> settings, Regions regions);

    /** Whether receives complete on another kind of queue than sends. Only {@link #createRecvCq} then makes theirs. */
    default boolean hasTwoKindsOfCq() {
        return false;
    }

    /** What a completion queue for receives needs with these settings. */
    default List<RegionSpec> recvCqRegions(Map<String, Long> settings) {
        return cqRegions(settings);
    }

    /** Creates a completion queue for receives. */
    default CompletionQueue createRecvCq(Map<String, Long> settings, Regions regions) {
        return createCq(settings, regions);
    }

    /**
     * Creates a QP's work queues on unused rings. The completion queues are this driver's, and may be the same. If the
     * driver supports {@link Feature#DATAGRAMS}, the setting {@code datagram} asks for such a QP.
     */
    QueuePair createQp(Map<String, Long> settings, CompletionQueue sendCq, CompletionQueue recvCq, Regions regions);

    /**
     * What a shared receive queue with these settings needs. This and the next two methods throw {@link
     * UnsupportedOperationException} unless the driver supports {@link Feature#SHARED_RECEIVES}.
     */
    default List<RegionSpec> srqRegions(Map<String, Long> settings) {
        throw lacksSharedReceives();
    }

    /** Creates a shared receive queue on unused rings. */
    default SharedRecvQueue createSrq(Map<String, Long> settings, Regions regions) {
        throw lacksSharedReceives();
    }

    /**
     * Creates a QP that takes its receives from a shared queue of this driver. It needs only the regions of its send
     * queue, and its own receive queue refuses every receive.
     */
    default QueuePair createQp(
            Map<String, Long> settings,
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            SharedRecvQueue srq,
            Regions regions) {
        throw lacksSharedReceives();
    }

    private UnsupportedOperationException lacksSharedReceives() {
        return new UnsupportedOperationException(name() + " has no shared receive queues");
    }
}
