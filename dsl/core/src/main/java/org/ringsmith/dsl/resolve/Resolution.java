package org.ringsmith.dsl.resolve;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.resolve.scope.Inquiry;
import org.ringsmith.dsl.resolve.scope.Namespace;
import org.ringsmith.dsl.resolve.scope.Session;
import org.ringsmith.dsl.resolve.scope.SinceMarks;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * One run of the resolver. For each file, imports first, it binds the shared declarations by themselves and then each
 * device, the older generations first.
 */
public final class Resolution {
    private final Session session;
    private final Map<Unit, Device> shared = new HashMap<>();
    private final Map<DeviceDecl, Device> devices = new HashMap<>();
    private final List<Finding> findings;

    /** Each unit must come after those that it imports. */
    public Resolution(ParsedFile library, List<Unit> units, List<Finding> loadFindings) {
        this(library, units, loadFindings, new Inquiry());
    }

    private Resolution(ParsedFile library, List<Unit> units, List<Finding> loadFindings, Inquiry inquiry) {
        session = new Session(library, units, DeviceResolver::build, inquiry);
        loadFindings.forEach(session.findings::add);
        units.forEach(unit -> resolve(unit, unit == units.getLast()));
        findings = session.findings.finish();
    }

    /** Resolves the devices that have the stand-in, which is in the last unit, up to the first that answers. Its later generations would add names that it lacks. */
    static Inquiry answer(ParsedFile library, List<Unit> units, String standIn) {
        return new Resolution(
                        library,
                        units,
                        List.of(),
                        new Inquiry(standIn, units.getLast().file().source()))
                .session
                .inquiry;
    }

    public List<Device> devices(List<Unit> units) {
        return units.stream()
                .flatMap(unit -> unit.file().tree().getDevices().stream())
                .map(devices::get)
                .filter(Objects::nonNull)
                .toList();
    }

    public Device shared(Unit unit) {
        return Objects.requireNonNull(shared.get(unit));
    }

    public List<Finding> findings() {
        return findings;
    }

    public Collection<Link> uses() {
        return session.uses;
    }

    public Collection<Link> overrides() {
        return session.overrides;
    }

    private void resolve(Unit unit, boolean isLast) {
        WqeFile tree = unit.file().tree();
        SinceMarks.checkPlaces(tree, session.findings::add);
        Namespace visible = Namespace.ofFile(session, unit);
        Inquiry inquiry = session.inquiry;
        boolean isInDevice = inquiry.isIn(tree.getDevices());
        boolean isPassedOver = inquiry.isAsking() && !isLast;
        if (!isPassedOver && !isInDevice) {
            shared.put(unit, DeviceResolver.resolve(session, visible, tree));
        }
        Generations generations = new Generations(session, unit);
        for (DeviceDecl device : generations.oldestFirst()) {
            if (isPassedOver || inquiry.isAnswered()) {
                return;
            }
            List<DeviceDecl> chain = generations.chain(device);
            if (isInDevice && !inquiry.isIn(chain)) {
                continue;
            }
            if (session.declarations.take(chain.stream()
                    .mapToLong(each -> each.getDeclarations().size())
                    .sum())) {
                devices.put(device, DeviceResolver.resolve(session, visible.withDevice(chain), tree));
            } else {
                String message = "with what they inherit, the devices have more declarations than the limit of "
                        + Limits.DECLARATIONS;
                session.findings.add(
                        Finding.of(CoreCode.LIMIT, Syntax.origin(device).name(), message));
            }
        }
    }
}
