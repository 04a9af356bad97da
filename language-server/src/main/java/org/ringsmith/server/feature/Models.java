package org.ringsmith.server.feature;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.syntax.Syntax;

/** Finds the resolved model behind a place in the source. */
public final class Models {
    private final List<Device> devices;

    /** Generations may resolve one text differently, so the device around the place is asked first. */
    public Models(Analysis analysis, Span place) {
        this.devices = Stream.concat(analysis.shared().stream(), analysis.devices().stream())
                .sorted(Comparator.comparing(device -> device.name().isEmpty()
                        || !Syntax.contains(device.origin().whole(), place)))
                .toList();
    }

    /** A file's declarations outside its devices are those of a device with no name. */
    public List<Device> devices() {
        return devices;
    }

    public Stream<Layout> layouts() {
        return devices.stream().flatMap(device -> device.layouts().stream());
    }

    public Optional<Layout> layoutAround(Span span) {
        return layouts()
                .filter(layout -> Syntax.contains(layout.origin().whole(), span))
                .findFirst();
    }

    Stream<Enumeration> enumerations() {
        return devices.stream()
                .flatMap(device -> Stream.concat(
                        device.enums().stream(), device.errors().stream().map(ErrorTable::codes)));
    }

    Stream<Constant> constants() {
        return devices.stream().flatMap(device -> device.constants().stream());
    }

    /** The members that are written inside the layout's braces, in unions and groups too. */
    static List<Member> members(Layout layout) {
        return layout.members().stream().flatMap(Models::withInner).toList();
    }

    private static Stream<Member> withInner(Member member) {
        List<Member> inner = switch (member) {
            case Member.Union union -> union.alternatives();
            case Member.Group group -> group.members();
            default -> List.of();
        };
        return Stream.concat(Stream.of(member), inner.stream().flatMap(Models::withInner));
    }

    /** The fields that are written inside a span, such as a word's declaration. */
    public static List<Field> fieldsIn(Layout layout, Span span) {
        return layout.fields().stream()
                .filter(field -> Syntax.contains(span, field.origin().name()))
                .toList();
    }
}
