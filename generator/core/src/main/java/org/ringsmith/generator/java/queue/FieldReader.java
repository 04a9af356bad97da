package org.ringsmith.generator.java.queue;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.java.queue.Code.Type;

/** Spells the loads and shifts that read fields from a segment. */
final class FieldReader {
    private final QueueClass owner;
    private final String segment;
    private final int widest;
    private final int window;

    /** One load of 1, 2, 4 or 8 aligned bytes. */
    record Load(int byteOffset, int byteSize, ByteOrder order) {
        Type type() {
            return byteSize == Long.BYTES ? Type.LONG : Type.INT;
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

    /** The field's word if that is one aligned load; else its bytes, least significant first. */
    List<Load> loads(Field field) {
        int size = field.wordSize();
        if (Integer.bitCount(size) == 1 && size <= widest && field.wordOffset() % size == 0) {
            return List.of(new Load(field.wordOffset(), size, field.order()));
        }
        return IntStream.range(0, field.bits())
                .mapToObj(bit -> new Load((int) (field.memoryBit(bit) / 8), 1, ByteOrder.LITTLE_ENDIAN))
                .distinct()
                .toList();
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
            int low = done == 0 ? field.lowBit() % wordBits : 0;
            int bits = Math.min(field.bits() - done, wordBits - low);
            Code word = Code.unsigned(loaded.apply(load), wordBits);
            Code part = ExprPrinter.slice(word, Range.unsigned(wordBits), low + bits - 1, low);
            raw = raw == null ? part : raw.operate("|", Binding.BITS, part.asLong().shifted("<<", done));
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
