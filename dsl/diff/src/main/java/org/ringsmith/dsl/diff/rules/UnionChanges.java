package org.ringsmith.dsl.diff.rules;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Nest;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.match.WireBits;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;

/** Changes to the tag values under which a field is present, and fields that may no longer be used together. */
final class UnionChanges implements Rule {
    /** A tag that has no enum and is at most this wide is tried with every value. */
    private static final int SMALL_TAG_BITS = 8;

    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (LayoutMatch layout : match.layoutMatches()) {
            if (Alike.equal(layout.before, layout.after)) {
                continue;
            }
            if (Stream.of(layout.before, layout.after).anyMatch(UnionChanges::hasTags)) {
                new Comparison(match, layout, changes).run();
            }
            compareCompanions(layout, changes);
        }
    }

    /** Among fields that have not moved. */
    private static void compareCompanions(LayoutMatch layout, Changes changes) {
        List<Pairing.Pair<Slot>> slots = layout.slots.pairs().stream()
                .filter(pair -> Stream.of(pair.before(), pair.after())
                        .anyMatch(slot -> !slot.first().choices().isEmpty()))
                .filter(pair -> !pair.before().isSplit() && WireBits.hasSameBits(pair.before(), pair.after()))
                .toList();
        for (Pairing.Pair<Slot> slot : slots) {
            for (Pairing.Pair<Slot> other : slots) {
                boolean excludes = slot.after().isAlternativeTo(other.after());
                if (excludes != slot.before().isAlternativeTo(other.before())) {
                    String path = layout.before.name() + "." + slot.before().path();
                    String message = (excludes ? "is now" : "is no longer") + " an alternative to "
                            + other.after().path();
                    changes.add(
                            ChangeKind.UNION_CHANGED,
                            path,
                            !excludes,
                            false,
                            slot.after().origin(),
                            message);
                    break;
                }
            }
        }
    }

    private static boolean hasTags(Layout layout) {
        return layout.fields().stream()
                .anyMatch(field -> !tagged(field.choices()).isEmpty());
    }

    private static List<Field.Choice> tagged(List<Field.Choice> choices) {
        return choices.stream().filter(choice -> !choice.tagPath().isEmpty()).toList();
    }

    /** A value of a tag, in each version. */
    private record Tag(long before, long after) {}

    private record Comparison(DeviceMatch match, LayoutMatch layout, Changes changes) {
        void run() {
            for (Pairing.Pair<Slot> pair : layout.slots.pairs()) {
                Slot old = pair.before();
                Slot now = pair.after();
                if (!old.isSplit() && !now.isSplit()) {
                    compare(old.path(), old.first().choices(), now.first().choices(), now.origin());
                }
            }
            for (Pairing.Pair<Nest> pair : layout.nests.pairs()) {
                compare(
                        pair.before().path(),
                        choicesAround(pair.before(), layout.before),
                        choicesAround(pair.after(), layout.after),
                        pair.after().origin());
            }
        }

        private static List<Field.Choice> choicesAround(Nest nest, Layout outer) {
            return nest.layout().fields().stream()
                    .limit(1)
                    .flatMap(inner -> outer.field(nest.prefix(0) + inner.path()).stream()
                            .flatMap(leaf -> leaf.choices().stream()
                                    .limit(leaf.choices().size()
                                            - inner.choices().size())))
                    .toList();
        }

        private void compare(String path, List<Field.Choice> olds, List<Field.Choice> news, Origin origin) {
            boolean lost = false;
            boolean gained =
                    tagged(olds).stream().anyMatch(old -> tagged(news).stream().noneMatch(now -> isSameTag(old, now)));
            for (Field.Choice now : tagged(news)) {
                List<Field.Choice> sameTag =
                        tagged(olds).stream().filter(old -> isSameTag(old, now)).toList();
                for (Tag tag : tags(now.tagPath())) {
                    boolean was = sameTag.stream().allMatch(old -> selects(old, tag.before(), layout.before));
                    boolean is = selects(now, tag.after(), layout.after);
                    lost |= was && !is;
                    gained |= is && !was;
                }
                gained |= sameTag.isEmpty()
                        || now.tagValues().size()
                                > sameTag.getFirst().tagValues().size()
                        || now.tagValues().isEmpty()
                                != sameTag.getFirst().tagValues().isEmpty();
            }
            if (lost || gained) {
                String message =
                        "was present " + when(olds, layout.before) + ", is present " + when(news, layout.after);
                changes.add(ChangeKind.UNION_CHANGED, layout.before.name() + "." + path, !lost, false, origin, message);
            }
        }

        private boolean isSameTag(Field.Choice old, Field.Choice now) {
            return layout.leafOfNew(now.tagPath())
                    .filter(tag -> tag.before().path().equals(old.tagPath()))
                    .isPresent();
        }

        /** What the old version could put in a tag. Where there was no such field, that is 0. */
        private List<Tag> tags(String newPath) {
            Optional<Pairing.Pair<Field>> pair = layout.leafOfNew(newPath);
            if (pair.isEmpty()) {
                return List.of(new Tag(0, 0));
            }
            Field old = pair.get().before();
            Enumeration newType = pair.get().after().type();
            return oldValues(old)
                    .mapToObj(value -> new Tag(
                            value,
                            match.translate(Range.unsignedValue(value), old.type(), newType)
                                    .longValue()))
                    .toList();
        }

        private LongStream oldValues(Field tag) {
            if (tag.fixed() != null) {
                return LongStream.of(tag.fixed());
            }
            if (tag.type() != null && tag.type().style() != Enumeration.Style.FLAGS) {
                return tag.type().members().stream().mapToLong(Enumeration.Member::value);
            }
            LongStream named = Stream.of(layout.before, layout.after)
                    .flatMap(side -> side.fields().stream())
                    .flatMap(field -> field.choices().stream())
                    .flatMap(choice -> choice.tagValues().stream())
                    .flatMapToLong(value -> LongStream.of(value, value + 1));
            return LongStream.concat(named, LongStream.range(0, 1L << Math.min(tag.bits(), SMALL_TAG_BITS)))
                    .filter(value -> tag.range().contains(Range.unsignedValue(value)))
                    .distinct();
        }

        private static boolean selects(Field.Choice choice, long tag, Layout layout) {
            if (!choice.tagValues().isEmpty()) {
                return choice.tagValues().contains(tag);
            }
            return layout.fields().stream()
                    .flatMap(field -> field.choices().stream())
                    .noneMatch(other -> other.union().equals(choice.union())
                            && other.tagValues().contains(tag));
        }

        private static String when(List<Field.Choice> choices, Layout layout) {
            return tagged(choices).isEmpty()
                    ? "whatever the tag"
                    : tagged(choices).stream()
                            .map(choice -> FieldText.condition(choice, layout))
                            .collect(Collectors.joining(" and ", "if ", ""));
        }
    }
}
