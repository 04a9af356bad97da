package org.ringsmith.generator.java.queue;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.java.queue.Code.Binding;

/** Spells the loads and shifts that read fields from a segment. */
final class FieldReader {
    private final QueueClass owner;
    private final String segment;
    private final int widest;
    private final int window;
    private final Map<Field, Load> shared = new HashMap<>();

    /** One load of 1, 2, 4 or 8 aligned bytes. */
    record Load(int byteOffset, int byteSize, ByteOrder order) {
        Type type() {
            return byteSize == Long.BYTES ? Type.LONG : Type.INT;
        }

        /** As a description spells it. */
        String typeName() {
            return (byteSize == 1 ? "u" : order.equals(ByteOrder.BIG_ENDIAN) ? "be" : "le") + 8 * byteSize;
        }

        /** Where a bit of memory is in the loaded number. */
        int position(long memoryBit) {
            int inWord = (int) (memoryBit / 8) - byteOffset;
            return 8 * (order.equals(ByteOrder.BIG_ENDIAN) ? byteSize - 1 - inWord : inWord) + (int) (memoryBit % 8);
        }
    }

    /** Each load is checked by itself. */
    FieldReader(QueueClass owner, String segment, int widest) {
        this(owner, segment, widest, 0);
    }

    /** Loads share the check of a window, which is a power of two. */
    FieldReader(QueueClass owner, String segment, int widest, int window) {
        this.owner = owner;
        this.segment = segment;
        this.widest = widest;
        this.window = window;
    }

    /** Lets these fields share a load wherever they lie in one aligned word and agree in their byte order. */
    void share(List<Field> fields) {
        List<Field> byWidth = fields.stream()
                .sorted(Comparator.comparing(FieldReader::isWithinByte))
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
    List<Load> loads(Field field) {
        return Optional.ofNullable(shared.get(field))
                .or(() -> covering(List.of(field), field.order()))
                .map(List::of)
                .orElseGet(() -> IntStream.range(0, field.bits())
                        .mapToObj(bit -> new Load(byteOf(field, bit), 1, ByteOrder.LITTLE_ENDIAN))
                        .distinct()
                        .toList());
    }

    /** The load from the layout at {@code start}, as Java gives it: with its sign extended. */
    Code load(Load load, Code start) {
        int checked = window == 0 ? load.byteSize() : window;
        String type = List.of("byte", "short", "int", "long").get(Integer.numberOfTrailingZeros(load.byteSize()));
        int windowStart = load.byteOffset() / checked * checked;
        Code at = start.equals(Code.number(0)) ? Code.number(windowStart) : start.plus(windowStart);
        return Code.of(
                load.type(),
                Binding.UNARY,
                "($L) $L.get($L, $L, $LL)",
                type,
                owner.handle(checked, load.byteSize(), load.order()),
                segment,
                at.asLong(),
                load.byteOffset() % checked / load.byteSize());
    }

    /** The field's value with its encoding applied, given what its loads are called. */
    Code value(Field field, Function<Load, Code> loaded) {
        List<Load> loads = loads(field);
        Code raw = null;
        int done = 0;
        for (Load load : loads) {
            int wordBits = 8 * load.byteSize();
            int low = load.position(field.memoryBit(done));
            int bits = Math.min(field.bits() - done, wordBits - low);
            Code word = Code.unsigned(loaded.apply(load), wordBits);
            Code part = ExprPrinter.slice(word, Range.unsigned(wordBits), low + bits - 1, low);
            raw = raw == null
                    ? part
                    : raw.operate("|", Binding.BITS, part.asLong().shifted("<<", done));
            done += bits;
        }
        return decoded(Objects.requireNonNull(raw), field);
    }

    private static Code decoded(Code raw, Field field) {
        Field.Encoding encoding = field.encoding();
        Code value = raw;
        if (encoding.signed()) {
            int unused = Long.SIZE - field.bits();
            value = raw.lowBits(field.bits()).asLong().shifted("<<", unused).shifted(">>", unused);
        }
        if (encoding.scale() != 1) {
            value = value.asLong().operate("*", Binding.PRODUCT, Code.number(encoding.scale()));
        }
        return encoding.bias() == 0 ? value : value.asLong().plus(encoding.bias());
    }
}
