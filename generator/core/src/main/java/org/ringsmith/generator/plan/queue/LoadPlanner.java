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

/** Chooses the aligned loads that fields are read with. */
public final class LoadPlanner {
    private final int widest;
    private final Map<Field, Load> shared = new HashMap<>();

    /** One load of 1, 2, 4 or 8 aligned bytes. */
    public record Load(int byteOffset, int byteSize, ByteOrder order) {
        /** Where a bit of memory is in the loaded number. */
        public int position(long memoryBit) {
            int inWord = (int) (memoryBit / 8) - byteOffset;
            return 8 * (order.equals(ByteOrder.BIG_ENDIAN) ? byteSize - 1 - inWord : inWord) + (int) (memoryBit % 8);
        }
    }

    public LoadPlanner(int widest) {
        this.widest = widest;
    }

    /** Lets these fields share a load wherever they lie in one aligned word and agree in their byte order. */
    public void share(List<Field> fields) {
        List<Field> byWidth = fields.stream()
                .sorted(Comparator.comparing(LoadPlanner::isWithinByte))
                .toList();
        Map<Load, List<Field>> groups = new LinkedHashMap<>();
        for (Field field : byWidth) {
            covering(List.of(field), field.order()).ifPresent(own -> {
                Load chunk = new Load(own.byteOffset() / widest * widest, widest, field.order());
                Load key = groups.keySet().stream()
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
    private Optional<Load> covering(List<Field> fields, ByteOrder order) {
        IntSummaryStatistics bytes = fields.stream()
                .flatMapToInt(field -> IntStream.of(byteOf(field, 0), byteOf(field, field.bits() - 1)))
                .summaryStatistics();
        return IntStream.of(1, 2, 4, 8)
                .filter(size -> size <= widest && bytes.getMin() / size == bytes.getMax() / size)
                .mapToObj(size ->
                        new Load(bytes.getMin() / size * size, size, size == 1 ? ByteOrder.LITTLE_ENDIAN : order))
                .findFirst();
    }

    /** The one load that holds the field; or else its bytes, least significant first. */
    public List<Load> loads(Field field) {
        return Optional.ofNullable(shared.get(field))
                .or(() -> covering(List.of(field), field.order()))
                .map(List::of)
                .orElseGet(() -> IntStream.range(0, field.bits())
                        .mapToObj(bit -> new Load(byteOf(field, bit), 1, ByteOrder.LITTLE_ENDIAN))
                        .distinct()
                        .toList());
    }
}
