package org.ringsmith.dsl.decode.request;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.run.Interpreter;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;
import org.ringsmith.dsl.show.Shown;

/** One run of an entry through the interpreter, which holds what it writes against the bytes of a dump. */
final class Comparison extends Interpreter<Guess> {
    private static final int MOST_ROUNDS = 5;

    /** A field that the request would give another value, or none. */
    record Mismatch(
            Field field,
            int part,
            Expr expr,
            BigInteger found,
            @Nullable BigInteger written) {
        /** Whether it says that the request is of another kind. */
        boolean isOfKind() {
            return field.type() != null && (expr instanceof Expr.Literal || expr instanceof Expr.Lookup);
        }
    }

    /** What one statement covers, with the fields that it sets. */
    record Placed(
            Shown.Content content,
            String name,
            int offset,
            int size,
            List<Stmt.Assignment> assignments,
            List<Span> sources,
            Span source) {}

    final List<Placed> parts = new ArrayList<>();
    final List<Mismatch> mismatches = new ArrayList<>();
    final Set<Expr> unmet = new LinkedHashSet<>();

    /** The parts that hold bits which the entry leaves zero. */
    final Set<Integer> stray = new LinkedHashSet<>();

    /** How many fields hold a code, or a constant that neither zeros nor chance would give. */
    private int codes;

    /** Whether a field holds its size, and that is not zero. */
    boolean statesSize;

    /** How many bits the entry fixes, whatever the operands are. */
    int fixedBits;

    /** The bytes that its statements append, and those of its slots. */
    int size;

    int slotBytes;
    boolean leavesRest;
    boolean tooLong;

    private final byte[] bytes;
    private final @Nullable Solver solver;

    private Comparison(Guess guess, byte[] bytes, @Nullable Solver solver) {
        super(guess);
        this.bytes = bytes;
        this.solver = solver;
    }

    /** Corrects the guess until a run changes nothing. Null if the entry cannot run on it. */
    static @Nullable Comparison settle(Guess guess, byte[] bytes) {
        Solver solver = new Solver(guess);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            guess.beginRound();
            Comparison run = new Comparison(guess, bytes, solver).run();
            if (guess.changeCount() == 0) {
                return run;
            }
        }
        return of(guess, bytes);
    }

    /** Takes the guess as it is. */
    static @Nullable Comparison of(Guess guess, byte[] bytes) {
        guess.failedFilters.clear();
        return new Comparison(guess, bytes, null).run();
    }

    private @Nullable Comparison run() {
        Ring ring = values.queue.ring();
        try {
            post(values.entry.body());
        } catch (Refused refused) {
            if (!tooLong) {
                return null;
            }
        }
        slotBytes = values.span(ring).multiply(values.value(ring.slotSize())).intValue();
        return this;
    }

    Guess guess() {
        return values;
    }

    byte[] bytes() {
        return bytes;
    }

    /** How many fields speak for this reading. A list is cut to fit a size, so that says nothing without a code. */
    int marks() {
        return codes == 0 ? 0 : codes + (statesSize ? 1 : 0);
    }

    boolean isCut() {
        return size > bytes.length;
    }

    /** Drivers seldom clear the end of a slot, so old bytes there are no difference. */
    boolean hasOldBytes() {
        return !leavesRest && !isZero(size, slotBytes);
    }

    boolean isExact() {
        return mismatches.isEmpty()
                && stray.isEmpty()
                && unmet.isEmpty()
                && values.failedFilters.isEmpty()
                && !tooLong
                && !isCut();
    }

    boolean isOfOtherKind() {
        return mismatches.stream().anyMatch(Mismatch::isOfKind);
    }

    /** Whether a list of another length might mend a field. */
    boolean hasWrongSize() {
        return mismatches.stream().anyMatch(mismatch -> readsSize(mismatch.expr()));
    }

    /** Whether a size asks for more, within what a list can give, or a bit such as the last item's mark is wrong. */
    boolean isTooSmall() {
        return mismatches.stream()
                .anyMatch(each -> readsSize(each.expr())
                        && each.written() != null
                        && (each.found().compareTo(each.written()) > 0
                                || each.field().bits() == 1)
                        && each.found().bitLength() <= Short.SIZE);
    }

    /** A wrong size weighs most, since a size says how much of the dump the device has read. */
    int penalty() {
        int soft = (unmet.isEmpty() ? 0 : 1)
                + (values.failedFilters.isEmpty() ? 0 : 1)
                + (isCut() ? 1 : 0)
                + (hasOldBytes() ? 1 : 0);
        return 4 * mismatches.size() + (hasWrongSize() ? 8 : 0) + (tooLong ? 8 : 0) + 2 * stray.size() + soft;
    }

    /** How many bytes that are not zero it accounts for. */
    int explained() {
        return (int) IntStream.range(0, Math.min(size, bytes.length))
                .filter(i -> bytes[i] != 0)
                .count();
    }

    private boolean isZero(int from, int to) {
        return IntStream.range(from, Math.min(to, bytes.length)).allMatch(i -> bytes[i] == 0);
    }

    private static boolean readsSize(Expr expr) {
        return ExprTree.contains(
                expr,
                part -> part instanceof Expr.Count
                        || (part instanceof Expr.RingValue value
                                && (value.property() == Expr.Property.SIZE || value.property() == Expr.Property.SPAN)));
    }

    @Override
    protected void require(Stmt.Require require) {
        Expr condition = require.condition();
        if (Exprs.is(condition, 0)) {
            super.require(require);
        }
        if (solver == null
                ? !BigInteger.ONE.equals(values.attempt(condition))
                : !solver.assume(condition, BigInteger.ONE)) {
            unmet.add(condition);
        }
    }

    @Override
    protected Refused tooLong(Ring ring) {
        tooLong = true;
        return super.tooLong(ring);
    }

    private boolean isDumped(String ring) {
        return ring.equals(values.queue.ring().name());
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        if (!isDumped(ring)) {
            return;
        }
        int length = write.layout().byteSize();
        byte[] found = Arrays.copyOfRange(bytes, Math.min(size, bytes.length), Math.min(size, bytes.length) + length);
        BitSet left = BitSet.valueOf(found);
        List<Stmt.Assignment> shown = new ArrayList<>();
        List<Span> sources = new ArrayList<>();
        fixedBits += 8 * length;
        for (Stmt.Assignment assignment : write.assignments()) {
            Field field = assignment.field();
            if (isChosen(assignment)) {
                IntStream.range(0, field.bits()).forEach(bit -> left.clear((int) field.memoryBit(bit)));
                fixedBits -= assignment.value() instanceof Expr.Literal ? 0 : field.bits();
                if (size + field.wordOffset() + field.wordSize() <= bytes.length) {
                    compare(assignment, field.load(found));
                    shown.add(assignment);
                    sources.add(values.queue.sites().of(assignment, values::holds));
                }
            }
        }
        if (!left.isEmpty()) {
            stray.add(parts.size());
        }
        append(new Placed(
                Shown.Content.LAYOUT,
                write.layout().name(),
                size,
                length,
                shown,
                sources,
                values.queue.sites().of(write)));
    }

    private void compare(Stmt.Assignment assignment, BigInteger found) {
        Expr expr = assignment.value();
        if (solver != null && !(expr instanceof Expr.Literal)) {
            solver.read(expr, found);
        }
        BigInteger written = values.written(expr);
        Mismatch mismatch = new Mismatch(assignment.field(), parts.size(), expr, found, written);
        boolean isTelling = found.signum() != 0 && assignment.field().bits() > 1;
        if (!found.equals(written)) {
            mismatches.add(mismatch);
        } else if (mismatch.isOfKind() || (isTelling && expr instanceof Expr.Literal)) {
            codes++;
        } else {
            statesSize |= isTelling && readsSize(expr);
        }
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        if (!isDumped(ring)) {
            return;
        }
        List<Valuation.Item> items = items(copy.bytes());
        for (int i = 0; solver != null && i < items.size() && size + i < bytes.length; i++) {
            Unknown item = Guess.item(items.get(i), "", Range.unsigned(Byte.SIZE));
            values.set(item, BigInteger.valueOf(Byte.toUnsignedInt(bytes[size + i])), Guess.ALL_BITS);
        }
        Span source = values.queue.sites().of(copy);
        append(new Placed(
                Shown.Content.INLINE, copy.bytes().root().path(), size, items.size(), List.of(), List.of(), source));
        pad(copy.size() - items.size(), source);
        pad(Math.floorMod(-size, copy.align()), source);
    }

    @Override
    protected void align(EntryStmt.Align align, String ring) {
        if (isDumped(ring)) {
            pad(Math.floorMod(-size, align.bytes()), values.queue.sites().of(align));
        }
    }

    private void pad(int zeros, Span source) {
        if (!isZero(size, size + zeros)) {
            stray.add(parts.size());
        }
        append(new Placed(Shown.Content.ALIGNMENT, "", size, zeros, List.of(), List.of(), source));
    }

    private void append(Placed part) {
        if (part.size() > 0) {
            parts.add(part);
            size += part.size();
        }
    }

    @Override
    protected void leaveRest() {
        leavesRest = true;
    }

    // The bytes of an entry do not depend on what follows it.
    @Override
    protected void advance(EntryStmt.Advance advance) {}

    @Override
    protected void store(PublishStmt.Store store) {}

    @Override
    protected void copyFirst(PublishStmt.CopyFirst copy) {}

    @Override
    protected void copyEntry(PublishStmt.CopyEntry copy) {}
}
