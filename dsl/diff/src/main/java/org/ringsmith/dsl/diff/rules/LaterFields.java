package org.ringsmith.dsl.diff.rules;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Nest;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Versioned;

/** Judges whether {@code since} marks keep a layout's old encoders and {@code Value} constructors. */
final class LaterFields {
    private final LayoutMatch layout;
    private final int latest;

    LaterFields(DeviceMatch match, LayoutMatch layout) {
        this.layout = layout;
        // The encoders of the layouts around this one take its fields too.
        Set<String> users = match.oldUsage.users(layout.before.name());
        this.latest = Stream.concat(
                        Stream.of(layout.before),
                        match.before.layouts().stream().filter(outer -> users.contains(outer.name())))
                .flatMapToInt(LaterFields::versions)
                .max()
                .orElse(Versioned.FIRST);
    }

    private static IntStream versions(Layout layout) {
        return IntStream.concat(
                layout.fields().stream().mapToInt(Field::since),
                Nest.in(layout).stream().mapToInt(Nest::since));
    }

    /** Why old callers do not compile once these are added in that version, or empty if they do. */
    Optional<String> obstacle(List<Slot> slots, int since) {
        if (slots.stream().anyMatch(this::changesASplit)) {
            return Optional.of("encode and Value take a split or its parts in another way");
        }
        if (since <= latest) {
            boolean onlyJoins = slots.stream().allMatch(Slot::isSplit);
            return Optional.of("encode and Value take it too" + (onlyJoins ? "" : Signatures.hint(since, latest)));
        }
        if (slots.stream().anyMatch(this::putsOldFieldsInAUnion)) {
            return Optional.of("Value now holds its older alternatives as members that may be null");
        }
        if (layout.slots.after().size() + layout.nests.pairs().size() > JavaTypes.MAX_COMPONENTS) {
            return Optional.of("with so many fields, Value may hold only bytes");
        }
        return Optional.empty();
    }

    /** A split stands in for its parts only while they are all of one version, and none is a tag. */
    private boolean changesASplit(Slot slot) {
        Set<String> paths =
                slot.first().choices().stream().map(Field.Choice::tagPath).collect(Collectors.toSet());
        return layout.slots.pairs().stream()
                .map(Pairing.Pair::after)
                .filter(Slot::isSplit)
                .flatMap(split -> split.parts().stream())
                .anyMatch(part -> part.path().equals(slot.path()) || paths.contains(part.path()));
    }

    private boolean putsOldFieldsInAUnion(Slot slot) {
        Set<String> unions =
                slot.first().choices().stream().map(Field.Choice::union).collect(Collectors.toSet());
        return !unions.isEmpty()
                && layout.leaves().values().stream()
                        .filter(leaf -> leaf.after().choices().size()
                                > leaf.before().choices().size())
                        .flatMap(leaf -> leaf.after().choices().stream())
                        .anyMatch(choice -> unions.contains(choice.union()));
    }
}
