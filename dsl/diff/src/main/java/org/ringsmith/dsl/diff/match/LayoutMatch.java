package org.ringsmith.dsl.diff.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/**
 * Two versions of a layout. A nested layout that is still nested is compared once, on its own; the fields of any other
 * count as this layout's, so that inlining a layout or extracting one only renames them.
 */
public final class LayoutMatch {
    private static final Pattern LOW = Pattern.compile("(?i)(^|_)(l|lo|low|lower|lsb)($|_)");
    private static final Pattern HIGH = Pattern.compile("(?i)(^|_)(h|hi|high|upper|msb)($|_)");

    /** One value that is now several fields on the same bits, or the reverse. */
    public record Regrouping(Slot whole, List<Slot> parts, boolean merged) {}

    public final Layout before;
    public final Layout after;
    public final Pairing<Nest> nests;
    public final Pairing<Slot> slots;
    public final List<Regrouping> regroupings = new ArrayList<>();
    private final List<Pairing.Pair<Field>> crossings = new ArrayList<>();
    private final DeviceMatch device;
    private @Nullable Map<String, Pairing.Pair<Field>> leavesByNewPath;
    private @Nullable Set<String> outOfTurn;

    LayoutMatch(Layout before, Layout after, DeviceMatch device) {
        this.before = before;
        this.after = after;
        this.device = device;
        BiPredicate<Nest, Nest> sameLayout = (old, now) ->
                device.layouts.joins(old.layout().name(), now.layout().name());
        nests = Pairing.of(Nest.in(before), Nest.in(after), Nest::path).thenBy(Nest::path, sameLayout);
        // A name that is on both sides is that member still, though with another layout.
        Set<String> oldPaths = nests.before().stream().map(Nest::path).collect(Collectors.toSet());
        Set<String> newPaths = nests.after().stream().map(Nest::path).collect(Collectors.toSet());
        nests.thenBy(
                Nest::byteOffset,
                sameLayout.and((old, now) -> !newPaths.contains(old.path()) && !oldPaths.contains(now.path())));
        BiPredicate<Slot, Slot> bothFixedOrFree = (old, now) -> (old.fixed() == null) == (now.fixed() == null);
        // A part that has given its bits to the whole is not the whole under a new name.
        BiPredicate<Slot, Slot> widened = (old, now) -> !isPartOf(old, now) && device.keepsBits(old, now);
        slots = Pairing.byName(ownSlots(before, Pairing.Pair::before), ownSlots(after, Pairing.Pair::after), Slot::path)
                .thenBy(slot -> List.of(slot.name(), slot.footprint()))
                .thenByUnique(Slot::name, Slot::name)
                .thenBy(
                        Slot::footprint,
                        (old, now) -> typeName(old).equals(typeName(now)) && WireBits.keepsNumbers(old, now))
                .thenBy(Slot::footprint, WireBits::keepsNumbers)
                .thenBy(Slot::footprint, bothFixedOrFree)
                .thenBy(slot -> slot.memoryBit(0, 0), bothFixedOrFree.and(widened))
                .thenBy(slot -> slot.memoryBit(0, slot.bits() - 1), bothFixedOrFree.and(widened));
        findRegroupings(slots.removed(), slots.added(), false);
        findRegroupings(slots.added(), slots.removed(), true);
    }

    private static String typeName(Slot slot) {
        return slot.type() == null ? "" : slot.type().name();
    }

    private List<Slot> ownSlots(Layout layout, Function<Pairing.Pair<Nest>, Nest> side) {
        Set<String> nested = nests.pairs().stream().map(side).map(Nest::path).collect(Collectors.toSet());
        return Stream.concat(
                        layout.fields().stream().map(Slot::of),
                        layout.splits().stream().map(Slot::of))
                .filter(slot -> !liesIn(nested, slot.path()))
                .toList();
    }

    public static boolean liesIn(Set<String> members, String path) {
        return !members.isEmpty() && membersAround(path).anyMatch(members::contains);
    }

    private static Stream<String> membersAround(String path) {
        return IntStream.range(0, path.length())
                .filter(end -> path.charAt(end) == '.' || path.charAt(end) == '[')
                .mapToObj(end -> path.substring(0, end));
    }

    private void findRegroupings(List<Slot> wholes, List<Slot> candidates, boolean merged) {
        if ((long) wholes.size() * candidates.size() > Pairing.MAX_TRIALS) {
            return;
        }
        for (Slot whole : wholes) {
            List<Slot> parts =
                    candidates.stream().filter(part -> isPartOf(part, whole)).toList();
            List<Field> fields = parts.stream().map(Slot::first).toList();
            if (parts.size() > 1
                    && Footprint.of(fields).equals(whole.footprint())
                    && parts.stream().mapToInt(Slot::bits).sum() == whole.bits()) {
                regroupings.add(new Regrouping(whole, parts, merged));
            }
        }
    }

    /** Bits alone cannot show that {@code addr_low} is part of {@code addr}; its name must say so too. */
    private static boolean isPartOf(Slot part, Slot whole) {
        String words = "_" + part.path().replace('.', '_') + "_";
        if (!words.contains("_" + whole.name() + "_") || !isPlain(part) || !isPlain(whole)) {
            return false;
        }
        boolean saysLow = LOW.matcher(part.name()).find();
        boolean saysHigh = HIGH.matcher(part.name()).find();
        return part.bits() < whole.bits()
                && IntStream.rangeClosed(0, whole.bits() - part.bits())
                        .filter(low -> low == 0 ? !saysHigh : !saysLow)
                        .anyMatch(low -> IntStream.range(0, part.bits())
                                .allMatch(bit -> part.memoryBit(0, bit) == whole.memoryBit(0, low + bit)));
    }

    private static boolean isPlain(Slot slot) {
        return !slot.isSplit()
                && slot.count() == 0
                && slot.fixed() == null
                && slot.encoding().equals(Field.Encoding.PLAIN);
    }

    /** A leaf of the new layout, in a nested layout too, with the leaf that it was. */
    public Optional<Pairing.Pair<Field>> leafOfNew(String path) {
        return Optional.ofNullable(leaves().get(path));
    }

    public Map<String, Pairing.Pair<Field>> leaves() {
        if (leavesByNewPath == null) {
            leavesByNewPath = pairLeaves();
        }
        return leavesByNewPath;
    }

    /** Whether the fields of a member keep their turn among the arguments of {@code encode}, which go by place. */
    public boolean keepsTurn(String oldMember) {
        if (outOfTurn == null) {
            Comparator<Field> byPlace = Comparator.comparingInt(Field::wordOffset)
                    .thenComparingInt(Field::lowBit)
                    .thenComparing(Field::path);
            List<Pairing.Pair<Field>> olds = leaves().values().stream()
                    .sorted(Comparator.comparing(Pairing.Pair::before, byPlace))
                    .toList();
            List<Pairing.Pair<Field>> news = leaves().values().stream()
                    .sorted(Comparator.comparing(Pairing.Pair::after, byPlace))
                    .toList();
            outOfTurn = IntStream.range(0, olds.size())
                    .filter(i -> !olds.get(i)
                            .before()
                            .path()
                            .equals(news.get(i).before().path()))
                    .mapToObj(i -> olds.get(i).before().path())
                    .flatMap(path -> Stream.concat(Stream.of(path), membersAround(path)))
                    .collect(Collectors.toSet());
        }
        return !outOfTurn.contains(oldMember);
    }

    private Map<String, Pairing.Pair<Field>> pairLeaves() {
        Map<String, Field> olds = byPath(before);
        Map<String, Field> news = byPath(after);
        Map<String, Pairing.Pair<Field>> leaves = new LinkedHashMap<>();
        BiConsumer<String, String> join = (oldPath, newPath) -> {
            Field old = olds.get(oldPath);
            Field now = news.get(newPath);
            if (old != null && now != null) {
                leaves.put(newPath, new Pairing.Pair<>(old, now));
            }
        };
        slots.pairs()
                .forEach(pair -> join.accept(pair.before().path(), pair.after().path()));
        for (Pairing.Pair<Nest> nest : nests.pairs()) {
            LayoutMatch inner =
                    device.layout(nest.before().layout(), nest.after().layout());
            for (int i = 0; i < Math.min(nest.before().elements(), nest.after().elements()); i++) {
                for (Pairing.Pair<Field> leaf : inner.leaves().values()) {
                    join.accept(
                            nest.before().prefix(i) + leaf.before().path(),
                            nest.after().prefix(i) + leaf.after().path());
                }
            }
        }
        Set<String> taken =
                leaves.values().stream().map(leaf -> leaf.before().path()).collect(Collectors.toSet());
        Pairing.of(
                        before.fields().stream()
                                .filter(field -> !taken.contains(field.path()))
                                .toList(),
                        after.fields().stream()
                                .filter(field -> !leaves.containsKey(field.path()))
                                .toList(),
                        Field::path)
                .thenByUnique(Field::name, Field::name)
                .pairs()
                .forEach(pair -> {
                    crossings.add(pair);
                    leaves.put(pair.after().path(), pair);
                });
        return leaves;
    }

    /** The fields that have left a nested layout, or entered one, and are still in this one. */
    public List<Pairing.Pair<Field>> crossings() {
        leaves();
        return crossings;
    }

    private static Map<String, Field> byPath(Layout layout) {
        Map<String, Field> fields = new HashMap<>();
        layout.fields().forEach(field -> fields.put(field.path(), field));
        return fields;
    }
}
