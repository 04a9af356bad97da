package org.ringsmith.dsl.diff;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.logic.Budget;
import org.ringsmith.dsl.diff.logic.Proofs;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.report.QueueVerdict;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.diff.rules.Rules;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;

/** Compares two versions of some descriptions. */
public final class Diff {
    /** For each queue, in steps of the solver. */
    public static final long DEFAULT_BUDGET = 200_000;

    private Diff() {}

    public static Report between(Version before, Version after) {
        return between(before, after, DEFAULT_BUDGET);
    }

    /** Devices are paired by name. Where each side has just one, those two are compared whatever their names. */
    public static Report between(Version before, Version after, long budget) {
        Pairing<Device> devices = pair(before, after);
        Map<List<Object>, Change> changes = new LinkedHashMap<>();
        Consumer<Change> add = change -> changes.merge(editOf(change), change, Change::alsoIn);
        List<QueueVerdict> queues = new ArrayList<>();
        Proofs proofs = new Proofs();
        List<Report.LayoutPair> layouts = new ArrayList<>();
        Set<String> inDevices = Stream.of(before, after)
                .flatMap(version -> version.devices().stream())
                .filter(device -> !device.name().isEmpty())
                .flatMap(Diff::declarations)
                .collect(Collectors.toSet());
        devices.removed().stream()
                .filter(old -> !old.name().isEmpty())
                .forEach(old -> add.accept(
                        wholeDevice(ChangeKind.DEVICE_REMOVED, old, Verdict.BREAKING, "is gone", Span.NONE)));
        devices.added().stream()
                .filter(now -> !now.name().isEmpty())
                .forEach(now -> add.accept(wholeDevice(
                        ChangeKind.DEVICE_ADDED,
                        now,
                        Verdict.COMPATIBLE,
                        "is new",
                        now.origin().name())));
        for (Pairing.Pair<Device> pair : devices.pairs()) {
            DeviceMatch match = new DeviceMatch(pair.before(), pair.after());

            Rules.Findings findings = Rules.compare(match, () -> new Budget(budget, proofs));
            queues.addAll(findings.queues());
            // A shared declaration that a device uses is judged there, along with its uses.
            findings.changes().stream()
                    .filter(change -> !pair.before().name().isEmpty() || !inDevices.contains(change.declaration()))
                    .forEach(add);
            layouts.addAll(layoutsOf(match));
        }
        devices.removed().forEach(old -> queues.addAll(queuesOf(old, "is gone")));
        devices.added().forEach(now -> queues.addAll(queuesOf(now, "is new")));
        List<Change> inOrder = changes.values().stream()
                .collect(Collectors.groupingBy(Change::declaration, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
        return new Report(before.label(), after.label(), inOrder, queues, layouts, List.of());
    }

    /** Equal for what one edit does to the generations that inherit it, though their requests and examples may differ. */
    private static List<Object> editOf(Change change) {
        boolean isInWorkQueue =
                change.example() != null && !change.example().request().isEmpty();
        return List.of(
                change.kind(),
                change.path(),
                change.wire(),
                change.source(),
                isInWorkQueue ? change.span() : change.message());
    }

    private static List<QueueVerdict> queuesOf(Device device, String reason) {
        return device.queues().all().stream()
                .map(queue -> QueueVerdict.byDeclaration(device.name(), queue.name(), reason))
                .toList();
    }

    private static Pairing<Device> pair(Version before, Version after) {
        // Two files may each hold a device of the same name.
        IdentityHashMap<Device, String> ids = new IdentityHashMap<>();
        for (Version version : List.of(before, after)) {
            Map<String, Integer> seen = new HashMap<>();
            for (Device device : version.devices()) {
                String name = device.packageName() + "." + device.name();
                ids.put(device, name + " " + seen.merge(name, 1, Integer::sum));
            }
        }
        Predicate<Version> hasOneDevice = version -> version.devices().stream()
                        .filter(device -> !device.name().isEmpty())
                        .count()
                == 1;
        return Pairing.byName(before.devices(), after.devices(), device -> Objects.requireNonNull(ids.get(device)))
                .thenBy(Device::name)
                .thenWhere((old, now) -> !old.name().isEmpty()
                        && !now.name().isEmpty()
                        && ((hasOneDevice.test(before) && hasOneDevice.test(after))
                                || (!old.layouts().isEmpty() && Alike.equal(old.layouts(), now.layouts()))));
    }

    private static Stream<String> declarations(Device device) {
        return Stream.of(
                        device.constants().stream().map(Constant::name),
                        device.enums().stream().map(Enumeration::name),
                        device.errors().stream().map(ErrorTable::name),
                        device.maps().stream().map(Mapping::name),
                        device.layouts().stream().map(Layout::name))
                .flatMap(Function.identity());
    }

    private static Change wholeDevice(ChangeKind kind, Device device, Verdict verdict, String message, Span span) {
        return new Change(
                kind, device.name(), verdict, verdict, message, List.of(device.name()), List.of(), span, "", null);
    }

    private static List<Report.LayoutPair> layoutsOf(DeviceMatch match) {
        String device = match.after.name();
        List<Report.LayoutPair> pairs = new ArrayList<>();
        for (LayoutMatch layout : match.layoutMatches()) {
            pairs.add(new Report.LayoutPair(device, layout.before, layout.after, () -> leafNames(layout)));
        }
        match.layouts.removed().forEach(old -> pairs.add(new Report.LayoutPair(device, old, null, Map::of)));
        match.layouts.added().forEach(now -> pairs.add(new Report.LayoutPair(device, null, now, Map::of)));
        return pairs;
    }

    private static Map<Field, Field> leafNames(LayoutMatch layout) {
        return layout.leaves().values().stream().collect(Collectors.toMap(Pairing.Pair::before, Pairing.Pair::after));
    }
}
