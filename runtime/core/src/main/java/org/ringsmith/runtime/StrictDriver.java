package org.ringsmith.runtime;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ringsmith.runtime.support.Settings;

/** A driver that refuses the settings which another would ignore. */
final class StrictDriver implements Driver {
    private final Driver driver;

    StrictDriver(Driver driver) {
        this.driver = driver;
        names(Role.QP);
    }

    @Override
    public String name() {
        return driver.name();
    }

    @Override
    public boolean supports(Feature feature) {
        return driver.supports(feature);
    }

    @Override
    public boolean hasTwoKindsOfCq() {
        return driver.hasTwoKindsOfCq();
    }

    @Override
    public Optional<Set<String>> settingNames(Role role) {
        return driver.settingNames(role);
    }

    @Override
    public Driver strict() {
        return this;
    }

    @Override
    public List<RegionSpec> cqRegions(Map<String, Long> settings) {
        return driver.cqRegions(checked(Role.CQ, settings));
    }

    @Override
    public CompletionQueue createCq(Map<String, Long> settings, Regions regions) {
        return driver.createCq(checked(Role.CQ, settings), regions);
    }

    @Override
    public List<RegionSpec> recvCqRegions(Map<String, Long> settings) {
        return driver.recvCqRegions(checked(Role.RECV_CQ, settings));
    }

    @Override
    public CompletionQueue createRecvCq(Map<String, Long> settings, Regions regions) {
        return driver.createRecvCq(checked(Role.RECV_CQ, settings), regions);
    }

    @Override
    public List<RegionSpec> qpRegions(Map<String, Long> settings) {
        return driver.qpRegions(checked(Role.QP, settings));
    }

    @Override
    public QueuePair createQp(
            Map<String, Long> settings, CompletionQueue sendCq, CompletionQueue recvCq, Regions regions) {
        return driver.createQp(checked(Role.QP, settings), sendCq, recvCq, regions);
    }

    @Override
    public QueuePair createQp(
            Map<String, Long> settings,
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            SharedRecvQueue srq,
            Regions regions) {
        return driver.createQp(checked(Role.QP, settings), sendCq, recvCq, srq, regions);
    }

    @Override
    public List<RegionSpec> srqRegions(Map<String, Long> settings) {
        return driver.srqRegions(checked(Role.SRQ, settings));
    }

    @Override
    public SharedRecvQueue createSrq(Map<String, Long> settings, Regions regions) {
        return driver.createSrq(checked(Role.SRQ, settings), regions);
    }

    private Map<String, Long> checked(Role role, Map<String, Long> settings) {
        // The driver says best that it has no shared queues at all.
        if (role != Role.SRQ || supports(Feature.SHARED_RECEIVES)) {
            Settings.refuseOthers(name() + "'s " + role, settings, names(role));
        }
        return settings;
    }

    private Set<String> names(Role role) {
        return driver.settingNames(role)
                .orElseThrow(() -> new UnsupportedOperationException("the driver of " + name()
                        + " does not list its settings; generate it again, or implement settingNames"));
    }
}
