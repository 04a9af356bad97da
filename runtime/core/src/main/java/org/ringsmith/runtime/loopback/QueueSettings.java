package org.ringsmith.runtime.loopback;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.QpLimits;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.device.Simulator;
import org.ringsmith.runtime.pages.Mirrors;
import org.ringsmith.runtime.support.Settings;

/** Chooses the values of the description's contexts for a loopback device's queues. */
final class QueueSettings {
    /** The one setting that the loopback takes for itself too. */
    static final String MTU = "path_mtu";

    /** Some rings have no smaller size. */
    private static final int LEAST_DEPTH = 64;

    private final Simulator simulator;
    private final Driver driver;
    private final Map<String, Long> common;
    private final boolean strict;

    /** {@code common} are settings for every queue. Those that none has are refused. */
    QueueSettings(Simulator simulator, Map<String, Long> common, boolean strict) {
        this.simulator = simulator;
        this.driver = simulator.driver();
        this.common = Map.copyOf(common);
        this.strict = strict;
        if (!common.isEmpty() && driver.settingNames(Driver.Role.QP).isPresent()) {
            Set<String> known = new HashSet<>(strict ? Set.of(MTU) : Set.of());
            for (Driver.Role role : Driver.Role.values()) {
                driver.settingNames(role).ifPresent(known::addAll);
            }
            Settings.refuseOthers(driver.name(), common, known);
        }
    }

    /** A strict device has the packets of ordinary Ethernet, and the other the largest that there are. */
    int mtu() {
        long mtu = strict ? common.getOrDefault(MTU, 1024L) : 4096;
        Settings.powerOfTwo(MTU, mtu);
        return (int) Settings.inRange(MTU, mtu, 256, 4096);
    }

    Map<String, Long> ofCq(long number, long slots) {
        return withCommon(Map.of("cqn", number, "depth", slots));
    }

    Map<String, Long> ofSrq(long number, long slots, int maxSge) {
        return withCommon(Map.of("srqn", number, "srq_depth", slots, "max_srq_sge", (long) maxSge));
    }

    /** {@code qkey} is null for a reliable QP, and {@code overrides} are the caller's own. */
    Map<String, Long> ofQp(
            int number, QpLimits limits, @Nullable Integer qkey, @Nullable Srq srq, Map<String, Long> overrides) {
        if (strict) {
            driver.settingNames(Driver.Role.QP)
                    .ifPresent(known -> Settings.refuseOthers(driver.name() + "'s QP", overrides, known));
        }
        Map<String, Long> settings = withCommon(Map.of(
                "qpn", (long) number,
                "datagram", 0L,
                "max_send_sge", (long) limits.maxSendSge(),
                "max_inline", (long) limits.maxInline(),
                "sig_all", limits.signalAll() ? 1L : 0L));
        settings.putIfAbsent("rq_depth", ringDepth(srq == null ? limits.recvDepth() : 1));
        settings.putIfAbsent("max_recv_sge", srq == null ? limits.maxRecvSge() : 1L);
        if (strict) {
            settings.put(MTU, (long) mtu());
        }
        if (srq != null) {
            settings.put("srqn", srq.number());
        }
        if (qkey != null) {
            settings.put("datagram", 1L);
            settings.put("qkey", Integer.toUnsignedLong(qkey));
        }
        settings.putAll(overrides);
        if (!settings.containsKey("sq_depth")) {
            settings.put("sq_depth", sendDepth(limits.sendDepth(), settings));
        }
        return settings;
    }

    /** The slots of a ring that takes so many requests. Some devices keep many slots free. */
    private long sendDepth(int requests, Map<String, Long> settings) {
        long depth = Math.max(
                ringDepth((long) requests * simulator.maxSendSpan()), ringDepth(simulator.leastSendDepth() - 1));
        Map<String, Long> trial = new HashMap<>(settings);
        trial.put("sq_depth", depth);
        try (Arena scratch = Arena.ofConfined()) {
            Regions regions = Regions.allocate(driver.qpRegions(trial), scratch);
            return Mirrors.in(scratch, () -> simulator.sendReader(trial, regions))
                                    .capacity()
                            < requests
                    ? 2 * depth
                    : depth;
        }
    }

    private Map<String, Long> withCommon(Map<String, Long> usual) {
        Map<String, Long> settings = new HashMap<>(usual);
        settings.putAll(common);
        return settings;
    }

    /** A power of two above the wanted count, since some rings keep a slot free. */
    static long ringDepth(long wanted) {
        return Math.max(LEAST_DEPTH, 2 * Long.highestOneBit(wanted));
    }
}
