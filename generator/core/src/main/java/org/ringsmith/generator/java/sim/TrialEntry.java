package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.run.Interpreter;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** The bytes that a {@link TrialRequest} leaves in its rings. Bit {@code n} of a ring's is {@link Field#memoryBit}'s. */
class TrialEntry extends Interpreter<TrialRequest> {
    private final Map<String, BitSet> images = new HashMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private boolean leavesRest;

    TrialEntry(TrialRequest request) {
        super(request);
    }

    /** Empty if the queue would refuse the request. */
    static Optional<TrialEntry> of(TrialRequest request, List<EntryStmt> statements) {
        TrialEntry entry = new TrialEntry(request);
        try {
            entry.post(statements);
        } catch (Refused refused) {
            return Optional.empty();
        }
        boolean fits = request.queue().rings().stream()
                .allMatch(ring -> request.span(ring).compareTo(request.value(ring.depth())) <= 0);
        return fits && request.isWellTyped() ? Optional.of(entry) : Optional.empty();
    }

    TrialRequest request() {
        return values;
    }

    private BitSet image(String ring) {
        return images.computeIfAbsent(ring, unused -> new BitSet());
    }

    final int size(String ring) {
        return sizes.getOrDefault(ring, 0);
    }

    /** Whether a reader that compares these bytes with a ring that holds the other entry finds no difference. */
    boolean passesFor(TrialEntry other) {
        return values.queue().rings().stream().allMatch(ring -> {
            int compared = known(ring);
            return compared <= other.known(ring)
                    && image(ring.name())
                            .get(0, Byte.SIZE * compared)
                            .equals(other.image(ring.name()).get(0, Byte.SIZE * compared));
        });
    }

    /** How many bytes of the ring it stores. */
    private int known(Ring ring) {
        return leavesRest && ring.equals(values.queue().ring())
                ? size(ring.name())
                : values.span(ring).multiply(values.value(ring.slotSize())).intValue();
    }

    /** The value of a field of the layout that starts at that byte. */
    final BigInteger read(String ring, int start, Field field) {
        BigInteger raw = BigInteger.ZERO;
        for (int bit = 0; bit < field.bits(); bit++) {
            raw = image(ring).get(Byte.SIZE * start + (int) field.memoryBit(bit)) ? raw.setBit(bit) : raw;
        }
        Field.Encoding encoding = field.encoding();
        if (encoding.signed() && raw.testBit(field.bits() - 1)) {
            raw = raw.subtract(BigInteger.ONE.shiftLeft(field.bits()));
        }
        return raw.multiply(BigInteger.valueOf(encoding.scale())).add(BigInteger.valueOf(encoding.bias()));
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        BitSet image = image(ring);
        int start = Byte.SIZE * size(ring);
        for (Stmt.Assignment assignment : write.assignments()) {
            if (isChosen(assignment)) {
                Field field = assignment.field();
                BigInteger raw = values.value(assignment.value())
                        .subtract(BigInteger.valueOf(field.encoding().bias()))
                        .divide(BigInteger.valueOf(field.encoding().scale()));
                for (int bit = 0; bit < field.bits(); bit++) {
                    if (raw.testBit(bit)) {
                        image.set(start + (int) field.memoryBit(bit));
                    }
                }
            }
        }
        grow(ring, write.layout().byteSize(), 1);
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        List<Valuation.Item> copied = values.items(copy.bytes());
        BitSet image = image(ring);
        int start = Byte.SIZE * size(ring);
        for (int bit = 0; bit < Byte.SIZE * copied.size(); bit++) {
            image.set(
                    start + bit,
                    values.bytes.get(copied.get(bit / Byte.SIZE).index()).testBit(bit % Byte.SIZE));
        }
        grow(ring, Math.max(copied.size(), copy.size()), copy.align());
    }

    @Override
    protected void align(EntryStmt.Align align, String ring) {
        grow(ring, 0, align.bytes());
    }

    private void grow(String ring, int bytes, int align) {
        sizes.put(ring, Math.ceilDiv(size(ring) + bytes, align) * align);
    }

    @Override
    protected void leaveRest() {
        leavesRest = true;
    }

    @Override
    protected void store(PublishStmt.Store store) {
        throw new IllegalStateException("an entry has no stores");
    }

    @Override
    protected void copyFirst(PublishStmt.CopyFirst copy) {
        throw new IllegalStateException("an entry has no stores");
    }

    @Override
    protected void copyEntry(PublishStmt.CopyEntry copy) {
        throw new IllegalStateException("an entry has no stores");
    }
}
