package org.ringsmith.dsl.resolve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.scope.NameFindings;
import org.ringsmith.dsl.resolve.scope.Session;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.Syntax;

/** Binds {@code extends} for the devices of one file. */
final class Generations {
    private final Session session;
    private final List<DeviceDecl> own = new ArrayList<>();

    Generations(Session session, Unit unit) {
        this.session = session;
        List<Unit> closure = unit.closure();
        Map<String, DeviceDecl> visible = new HashMap<>();
        for (Unit seen : closure) {
            for (DeviceDecl device : seen.file().tree().getDevices()) {
                DeviceDecl first = visible.putIfAbsent(device.getName(), device);
                if (first != null) {
                    session.findings.add(
                            NameFindings.duplicate(device.getName(), Syntax.origin(device), Syntax.origin(first)));
                } else if (seen == unit) {
                    own.add(device);
                }
            }
        }
        boolean incomplete = closure.stream().anyMatch(Unit::isIncomplete);
        own.stream().filter(device -> device.getBase() != null).forEach(device -> bind(device, visible, incomplete));
    }

    List<DeviceDecl> oldestFirst() {
        List<DeviceDecl> order = new ArrayList<>();
        for (DeviceDecl device : own) {
            if (chain(device).size() <= Limits.GENERATIONS) {
                order.add(device);
            } else {
                String message = "more generations than the limit of " + Limits.GENERATIONS;
                session.findings.add(Finding.of(CoreCode.LIMIT, Syntax.span(device, "base"), message));
            }
        }
        order.sort(Comparator.comparingInt(device -> chain(device).size()));
        return order;
    }

    /** The oldest first; cut short just past the limit. */
    List<DeviceDecl> chain(DeviceDecl device) {
        List<DeviceDecl> chain = new ArrayList<>();
        for (DeviceDecl at = device; at != null && chain.size() <= Limits.GENERATIONS; at = session.bases.get(at)) {
            chain.add(at);
        }
        return List.copyOf(chain.reversed());
    }

    private void bind(DeviceDecl device, Map<String, DeviceDecl> visible, boolean incomplete) {
        Span use = Syntax.span(device, "base");
        DeviceDecl base = visible.get(device.getBase());
        if (base == null) {
            session.inquiry.offer(
                    device.getBase(),
                    "device",
                    Candidate.declared(visible).filter(other -> !other.name().equals(device.getName())));
            if (!incomplete) {
                session.findings.add(NameFindings.unknown(device.getBase(), use, "device", visible.keySet()));
            }
            return;
        }
        session.uses.add(new Link(use, Syntax.origin(base).name()));
        List<DeviceDecl> above = chain(base);
        if (above.contains(device)) {
            session.findings.add(NameFindings.cycle(
                    use,
                    device.getName(),
                    above.reversed().stream().map(DeviceDecl::getName).toList()));
        } else {
            session.bases.put(device, base);
        }
    }
}
