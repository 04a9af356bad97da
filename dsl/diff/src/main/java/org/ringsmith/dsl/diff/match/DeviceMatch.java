package org.ringsmith.dsl.diff.match;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Two versions of a device, with what became what. */
public final class DeviceMatch {
    public final Device before;
    public final Device after;
    public final Usage oldUsage;
    final Usage newUsage;
    public final Pairing<Enumeration> enums;
    public final Pairing<Layout> layouts;
    public final Pairing<Mapping> maps;
    public final Pairing<Context> contexts;
    public final Pairing<Queue> queues;
    private final Map<List<String>, CodeMatch> codeMatches = new HashMap<>();
    private final Map<List<String>, LayoutMatch> layoutMatches = new HashMap<>();
    private final Map<String, QueueMatch> queueMatches = new HashMap<>();

    public DeviceMatch(Device before, Device after) {
        this.before = before;
        this.after = after;
        Usage olds = new Usage(before);
        Usage news = new Usage(after);
        oldUsage = olds;
        newUsage = news;
        enums = Pairing.byName(enumsOf(before), enumsOf(after), Enumeration::name)
                .thenWhere((old, now) -> olds.isReplaced(old.name(), news, now.name()))
                .thenBy(codes -> codes.members().stream()
                        .map(member -> member.name() + "=" + member.value())
                        .collect(Collectors.toSet()))
                .thenByMostOf(codes -> codes.members().stream().map(Enumeration.Member::name));
        layouts = Pairing.byName(before.layouts(), after.layouts(), Layout::name)
                .thenWhere((old, now) -> olds.isReplaced(old.name(), news, now.name()))
                .thenBy(layout ->
                        List.of(layout.byteSize(), placedFields(layout).collect(Collectors.toSet())))
                .thenByMostOf(DeviceMatch::placedFields)
                .thenByMostOf(layout -> layout.fields().stream().map(Field::name));
        maps = Pairing.byName(before.maps(), after.maps(), Mapping::name)
                .thenWhere((old, now) -> Alike.equal(old.rows(), now.rows()))
                .thenWhere((old, now) -> olds.isReplaced(old.name(), news, now.name()))
                .thenByMostOf(map -> map.rows().stream().map(row -> Arrays.asList(row.patterns(), row.result())));
        contexts = Pairing.byName(before.queues().contexts(), after.queues().contexts(), Context::name)
                .thenWhere((old, now) -> olds.isReplaced(old.name(), news, now.name()))
                .thenByMostOf(context -> context.values().stream().map(Context.Value::name));
        queues = Pairing.of(before.queues().all(), after.queues().all(), Queue::name)
                .thenBy(queue -> List.of(queue.name(), queue.getClass()))
                .thenBy(queue -> List.of(traffic(queue), queue.ring().name()))
                .thenBy(DeviceMatch::traffic);
    }

    private static List<Enumeration> enumsOf(Device device) {
        return Stream.concat(device.enums().stream(), device.errors().stream().map(ErrorTable::codes))
                .toList();
    }

    private static Stream<?> placedFields(Layout layout) {
        return layout.fields().stream().map(field -> field.name() + " " + FieldText.place(field));
    }

    static String traffic(Queue queue) {
        return switch (queue) {
            case WorkQueue work -> "takes " + work.requests().name();
            case CompletionQueue completions -> "gives " + completions.result().name();
        };
    }

    public CodeMatch codes(Enumeration old, Enumeration now) {
        return codeMatches.computeIfAbsent(List.of(old.name(), now.name()), key -> new CodeMatch(old, now));
    }

    public LayoutMatch layout(Layout old, Layout now) {
        return layoutMatches.computeIfAbsent(List.of(old.name(), now.name()), key -> new LayoutMatch(old, now, this));
    }

    public QueueMatch queue(Pairing.Pair<Queue> pair) {
        return queueMatches.computeIfAbsent(pair.before().name(), key -> new QueueMatch(pair.before(), pair.after()));
    }

    public List<LayoutMatch> layoutMatches() {
        return layouts.pairs().stream()
                .map(pair -> layout(pair.before(), pair.after()))
                .toList();
    }

    /** Whether the two are versions of one enum, or both absent. */
    public boolean isSameEnum(@Nullable Enumeration old, @Nullable Enumeration now) {
        if (old == null || now == null) {
            return old == null && now == null;
        }
        return old.builtIn() ? now.builtIn() && old.name().equals(now.name()) : enums.joins(old.name(), now.name());
    }

    /** The new number for what an old number meant. */
    public BigInteger translate(BigInteger value, @Nullable Enumeration old, @Nullable Enumeration now) {
        return old == null || now == null
                ? value
                : Range.unsignedValue(codes(old, now).translate(value.longValue()));
    }

    public BigInteger translate(BigInteger value, ValueType old, ValueType now) {
        if (old instanceof ValueType.Kind oldKind && now instanceof ValueType.Kind newKind) {
            return BigInteger.valueOf(newKind(oldKind.requests(), value.intValue(), newKind.requests()));
        }
        return translate(value, enumerationOf(old), enumerationOf(now));
    }

    /** Kinds of request are numbered by their places. This is -1 for one that is gone. */
    private int newKind(Requests old, int place, Requests now) {
        String oldName = old.kinds().get(place).name();
        String newName = queues.pairs().stream()
                .flatMap(pair -> queue(pair).entries.ofOld(oldName).stream())
                .map(entry -> entry.after().kind().name())
                .findFirst()
                .orElse(oldName);
        return now.kinds().stream().map(Requests.Kind::name).toList().indexOf(newName);
    }

    public static @Nullable Enumeration enumerationOf(ValueType type) {
        return type instanceof ValueType.Named named ? named.enumeration() : null;
    }

    /** Whether all that the old field could hold has the same bits in the new. */
    public boolean keepsBits(Slot old, Slot now) {
        return WireBits.keepsNumbers(old, now) || followsItsCodes(old, now);
    }

    /** A field may grow downwards if its codes are shifted up to meet it. */
    private boolean followsItsCodes(Slot old, Slot now) {
        return old.type() != null
                && now.type() != null
                && old.elements() <= now.elements()
                && now.bits() > old.bits()
                && now.footprint().covers(old.footprint())
                && codes(old.type(), now.type()).keepsCodes(old, now);
    }

    /** Whether the two are versions of one map or error table. */
    public boolean isSameMap(Mapping old, Mapping now) {
        return maps.joins(old.name(), now.name()) || enums.joins(old.name(), now.name());
    }

    /** The new version of a table with the old one's rows, in the new codes. Both have as many keys. */
    public Mapping withRowsOf(Mapping old, Mapping now) {
        List<Mapping.Row> rows = new ArrayList<>();
        for (Mapping.Row row : old.rows()) {
            List<Mapping.Pattern> patterns = IntStream.range(0, old.keys().size())
                    .mapToObj(key -> new Mapping.Pattern(row.patterns().get(key).values().stream()
                            .map(value -> translate(
                                    value,
                                    old.keys().get(key).type(),
                                    now.keys().get(key).type()))
                            .toList()))
                    .toList();
            Mapping.Value result = row.result();
            rows.add(new Mapping.Row(
                    patterns, result == null ? null : translate(result, old.result(), now.result()), row.origin()));
        }
        return new Mapping(now.name(), now.keys(), now.result(), rows, now.origin());
    }

    private Mapping.Value translate(Mapping.Value value, ValueType old, ValueType now) {
        return new Mapping.Value(translate(value.exact(old), old, now).longValue(), value.name());
    }

    /** Whether two versions of a table gave what means the same. */
    public boolean isSameResult(Mapping old, Optional<Mapping.Value> was, Mapping now, Optional<Mapping.Value> is) {
        return was.map(value -> translate(Range.unsignedValue(value.number()), old.result(), now.result()))
                .equals(is.map(value -> Range.unsignedValue(value.number())));
    }
}
