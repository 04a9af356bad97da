package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.diff.match.WireBits;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.queue.Expr;

/** What one version of a queue did with a sample. Rings, regions and queues go by their old names. */
public final class Outcome {
    /**
     * A value that was worked out.
     *
     * @param inputs those that it was worked out from, and those that led there
     */
    record Value(BigInteger number, Expr expr, List<Map.Entry<Expr, BigInteger>> inputs) {}

    record Assigned(Field field, Value value) {}

    /**
     * Bytes that were put somewhere.
     *
     * @param appended whether {@code target} is a ring, and not a region
     * @param start where in {@code layout} they begin
     * @param layout null for copied bytes
     * @param copied tells one run of copied bytes from another
     */
    record Write(
            String target,
            boolean appended,
            int start,
            int byteSize,
            @Nullable Layout layout,
            Map<String, Assigned> fields,
            int copied,
            String text) {

        /** Bits of memory, counted from the layout's start. */
        BitSet bits() {
            BitSet bits = new BitSet();
            for (Assigned assigned : fields.values()) {
                BigInteger raw = WireBits.encode(
                                Slot.of(assigned.field()), assigned.value().number())
                        .orElse(BigInteger.ZERO);
                IntStream.range(0, raw.bitLength())
                        .filter(raw::testBit)
                        .forEach(bit -> bits.set((int) assigned.field().memoryBit(bit)));
            }
            if (layout == null) {
                Random bytes = new Random(copied);
                IntStream.range(0, 8 * byteSize).forEach(bit -> bits.set(bit, bit % 8 == 0 || bytes.nextBoolean()));
            }
            return bits;
        }
    }

    final List<Write> writes = new ArrayList<>();
    /** Results by member, and whatever else the statements say, such as which request a completion ends. */
    final Map<String, Value> results = new LinkedHashMap<>();

    final Map<String, Value> facts = new LinkedHashMap<>();
    /** How many slots the entry takes in each ring. */
    final Map<String, BigInteger> spans = new HashMap<>();

    List<Steering.Answer> lookups = List.of();
    List<Map.Entry<Expr, BigInteger>> lastInputs = List.of();
    boolean leavesRest;
    boolean hasNewCode;

    @Nullable
    public Refusal refusal;

    /** All the bytes that a ring got, without the zeros at their end. */
    BitSet image(String ring) {
        BitSet image = new BitSet();
        int at = 0;
        for (Write write : writes) {
            if (write.appended() && write.target().equals(ring)) {
                int base = at;
                write.bits().stream().forEach(bit -> image.set(base + bit));
                at += 8 * write.byteSize();
            }
        }
        return image;
    }
}
