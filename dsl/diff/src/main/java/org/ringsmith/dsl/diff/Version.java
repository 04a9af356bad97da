package org.ringsmith.dsl.diff;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queues;

/**
 * One side of a diff.
 *
 * @param label how reports name it: a path or a revision
 * @param devices one of them is nameless, and holds the declarations outside devices
 */
public record Version(String label, List<Device> devices) {

    /**
     * The devices and shared declarations of an analysis.
     *
     * @throws InputException if the descriptions have errors, since their bits are then in doubt
     */
    public static Version of(String label, Analysis analysis) throws InputException {
        List<Finding> errors =
                analysis.findings().stream().filter(Finding::isError).toList();
        if (!errors.isEmpty()) {
            throw new InputException(label + " cannot be compared until its errors are mended:\n"
                    + errors.stream().limit(10).map(Finding::toString).collect(Collectors.joining("\n")));
        }
        List<Device> devices = new ArrayList<>(analysis.devices());
        List<Device> shared = List.copyOf(analysis.shared());
        devices.add(new Device(
                "",
                "",
                "",
                all(shared, Device::constants, Constant::name),
                all(shared, Device::enums, Enumeration::name),
                all(shared, Device::errors, ErrorTable::name),
                all(shared, Device::maps, Mapping::name),
                all(shared, Device::layouts, Layout::name),
                List.of(),
                Queues.NONE,
                List.of(),
                Origin.NONE));
        return new Version(label, List.copyOf(devices));
    }

    /** Just the device of that name, or nothing. */
    public Version only(String device) {
        return new Version(
                label,
                devices.stream().filter(each -> each.name().equals(device)).toList());
    }

    private static <T> List<T> all(
            List<Device> files, Function<Device, List<T>> declarations, Function<T, String> name) {
        Set<String> seen = new HashSet<>();
        return files.stream()
                .flatMap(file -> declarations.apply(file).stream())
                .filter(declaration -> seen.add(name.apply(declaration)))
                .toList();
    }
}
