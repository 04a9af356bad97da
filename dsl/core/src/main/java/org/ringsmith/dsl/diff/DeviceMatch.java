package org.ringsmith.dsl.diff;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Two versions of a device, with what became what. */
final class DeviceMatch {
    final Device before;
    final Device after;
    final Usage oldUsage;
    final Usage newUsage;
    final Pairing<Enumeration> enums;
    final Pairing<Layout> layouts;
    final Pairing<Mapping> maps;
    final Pairing<Context> contexts;
    final Pairing<Queue> queues;
    private final Map<List<String>, CodeMatch> codeMatches = new HashMap<>();
    private final Map<List<String>, LayoutMatch> layoutMatches = new HashMap<>();
    private final Map<String, QueueMatch> queueMatches = new HashMap<>();

    DeviceMatch(Device before, Device after) {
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
        queues = Pairing.of(queuesOf(before), queuesOf(after), Queue::name)
                .thenBy(queue -> List.of(queue.name(), queue.getClass()))
                .thenBy(queue -> List.of(traffic(queue), queue.ring().name()))
                .thenBy(DeviceMatch::traffic);
    }

    private static List<Enumeration> enumsOf(Device device) {
        return Stream.concat(device.enums().stream(), device.errors().stream().map(ErrorTable::codes))
                .toList();
    }

    private static List<Queue> queuesOf(Device device) {
        return Stream.<Queue>concat(device.queues().workQueues().stream(), device.queues().completionQueues().stream())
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

    CodeMatch codes(Enumeration old, Enumeration now) {
        return codeMatches.computeIfAbsent(List.of(old.name(), now.name()), key -> new CodeMatch(old, now));
    }

    LayoutMatch layout(Layout old, Layout now) {
        return layoutMatches.computeIfAbsent(List.of(old.name(), now.name()), key -> new LayoutMatch(old, now, this));
    }

    QueueMatch queue(Pairing.Pair<Queue> pair) {
        return queueMatches.computeIfAbsent(pair.before().name(), key -> new QueueMatch(pair.before(), pair.after()));
    }

    List<LayoutMatch> layoutMatches() {
        return layouts.pairs().stream()
                .map(pair -> layout(pair.before(), pair.after()))
                .toList();
    }

    /** Whether the two are versions of one enum, or both absent. */
    boolean isSameEnum(@Nullable Enumeration old, @Nullable Enumeration now) {
        if (old == null || now == null) {
            return old == null && now == null;
        }
        return old.builtIn() ? now.builtIn() && old.name().equals(now.name()) : enums.joins(old.name(), now.name());
    }

    /** The new number for what an old number meant. */
    BigInteger translate(BigInteger value, @Nullable Enumeration old, @Nullable Enumeration now) {
        return old == null || now == null
                ? value
                : Range.unsignedValue(codes(old, now).translate(value.longValue()));
    }

    BigInteger translate(BigInteger value, ValueType old, ValueType now) {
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

    static @Nullable Enumeration enumerationOf(ValueType type) {
        return type instanceof ValueType.Named named ? named.enumeration() : null;
    }
}
