package org.ringsmith.generator.plan.queue;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.generator.plan.Unit;

/** Chooses the aligned loads that fields are read with. */
public final class LoadPlanner {
    private final int widest;
    private final Map<Field, Unit> shared = new HashMap<>();

    public LoadPlanner(int widest) {
        this.widest = widest;
    }

    /** Lets these fields share a load wherever they lie in one aligned word and agree in their byte order. */
    public void share(List<Field> fields) {
        List<Field> byWidth = fields.stream()
                .sorted(Comparator.comparing(LoadPlanner::isWithinByte))
                .toList();
        Map<Unit, List<Field>> groups = new LinkedHashMap<>();
        for (Field field : byWidth) {
            covering(List.of(field), field.order()).ifPresent(own -> {
                Unit chunk = new Unit(own.byteOffset() / widest * widest, widest, field.order());
                Unit key = groups.keySet().stream()
                        .filter(other -> isWithinByte(field) && other.byteOffset() == chunk.byteOffset())
                        .findFirst()
                        .orElse(chunk);
                groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(field);
            });
        }
        groups.forEach((chunk, group) -> group.forEach(
                field -> shared.put(field, covering(group, chunk.order()).orElseThrow())));
    }

    private static int byteOf(Field field, int valueBit) {
        return (int) (field.memoryBit(valueBit) / 8);
    }

    private static boolean isWithinByte(Field field) {
        return byteOf(field, 0) == byteOf(field, field.bits() - 1);
    }

    /** The narrowest aligned load that holds all these fields. */
    private Optional<Unit> covering(List<Field> fields, ByteOrder order) {
        IntSummaryStatistics bytes = fields.stream()
                .flatMapToInt(field -> IntStream.of(byteOf(field, 0), byteOf(field, field.bits() - 1)))
                .summaryStatistics();
        return IntStream.of(1, 2, 4, 8)
                .filter(size -> size <= widest && bytes.getMin() / size == bytes.getMax() / size)
                .mapToObj(size -> new Unit(bytes.getMin() / size * size, size, order))
                .findFirst();
    }

    /** The one load that holds the field; or else its bytes, least significant first. */
    public List<Unit> loads(Field field) {
        return Optional.ofNullable(shared.get(field))
                .or(() -> covering(List.of(field), field.order()))
                .map(List::of)
                .orElseGet(() -> IntStream.range(0, field.bits())
                        .mapToObj(bit -> new Unit(byteOf(field, bit), 1, ByteOrder.LITTLE_ENDIAN))
                        .distinct()
                        .toList());
    }
}
