package org.ringsmith.generator.plan.queue;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.Unit;

/** Lays an entry's writes end to end in its rings, and joins neighbouring writes into runs of stores. */
public final class StepPlanner {
    private static final int MOST_REPEATED_PARTS = 40;

    /** A copy of a fixed size up to this goes over zeros that are stored with the words around it. */
    private static final int LONGEST_ZEROED_FIRST = 64;

    private final WorkQueue queue;
    private final Ranges ranges;
    private final Map<Ring, Expr> offsets;
    private final Map<Ring, Expr> leavesRest;
    private final List<Step> steps = new ArrayList<>();
    private Ring ring;
    private WordPlanner pending = new WordPlanner();
    private int pendingSize;
    private @Nullable Word held;

    /** The copies that go over the pending words. */
    private final List<Step> pendingCopies = new ArrayList<>();

    private boolean heldIsAhead;

    public StepPlanner(WorkQueue queue, Ranges ranges) {
        this(queue, ranges, queue.ring(), Map.of(), Map.of());
        heldIsAhead = queue.held() != null;
    }

    private StepPlanner(
            WorkQueue queue, Ranges ranges, Ring ring, Map<Ring, Expr> offsets, Map<Ring, Expr> leavesRest) {
        this.queue = queue;
        this.ranges = ranges;
        this.ring = ring;
        this.offsets = new HashMap<>(offsets);
        this.leavesRest = new HashMap<>(leavesRest);
    }

    /** Plans the whole entry, up to the zeros at the end of its last slots. */
    public List<Step> plan(List<EntryStmt> body) {
        walk(body);
        padWithZeros();
        flush();
        queue.rings().forEach(this::zeroRest);
        // A copy can fail, and must then leave the held word of the entry before it alone.
        return steps.stream().anyMatch(StepPlanner::copies)
                ? Stream.of(false, true)
                        .flatMap(holds -> only(holds, steps).stream())
                        .toList()
                : steps;
    }

    /** The steps that hold a word, or all the others, each in its branches. */
    private static List<Step> only(boolean holds, List<Step> steps) {
        return steps.stream()
                .map(step ->
                        step instanceof Step.Branch(Expr condition, List<Step> then, List<Step> otherwise, Ranges known)
                                ? new Step.Branch(condition, only(holds, then), only(holds, otherwise), known)
                                : step)
                .filter(step -> step instanceof Step.Branch || step instanceof Step.Hold == holds)
                .toList();
    }

    /** How many bytes the entry appends to each ring. */
    Map<Ring, Expr> measure(List<EntryStmt> body) {
        walk(body);
        flush();
        Map<Ring, Expr> sizes = new LinkedHashMap<>();
        queue.rings().forEach(each -> sizes.put(each, offset(each)));
        return sizes;
    }

    private Expr offset(Ring of) {
        return offsets.getOrDefault(of, Expr.FALSE);
    }

    private Expr leavesRest(Ring of) {
        return leavesRest.getOrDefault(of, Expr.FALSE);
    }

    private void walk(List<EntryStmt> body) {
        for (int i = 0; i < body.size(); i++) {
            switch (body.get(i)) {
                case EntryStmt.Write write -> write(write);
                case EntryStmt.If branch -> {
                    if (heldIsAhead && i + 1 < body.size() && partsWays(branch)) {
                        List<EntryStmt> rest = body.subList(i + 1, body.size());
                        branch(new EntryStmt.If(
                                branch.condition(), joined(branch.then(), rest), joined(branch.otherwise(), rest)));
                        return;
                    }
                    branch(branch);
                }
                case EntryStmt.For loop -> loop(loop);
                case EntryStmt.Copy copy -> copy(copy);
                case EntryStmt.Into into -> into(into);
                case EntryStmt.Align align -> align(align.bytes());
                case EntryStmt.Advance advance -> {}
                case EntryStmt.LeaveRest leave -> leavesRest.put(ring, Expr.TRUE);
                case Stmt.Require checkedBefore -> {}
            }
        }
    }

    private static List<EntryStmt> joined(List<EntryStmt> first, List<EntryStmt> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Whether the held word may come after this branch, at a distance that depends on its arm. */
    private boolean partsWays(EntryStmt.If branch) {
        StepPlanner trial = fork(ranges);
        trial.advance(Exprs.literal(pendingSize));
        trial.branch(branch);
        trial.flush();
        return trial.heldIsAhead && !(trial.offset(queue.ring()) instanceof Expr.Literal);
    }

    private void write(EntryStmt.Write write) {
        int at = runStart() + pendingSize;
        pending.add(at, write.assignments(), ranges);
        pendingSize += write.layout().byteSize();
        if (heldIsAhead && ring.equals(queue.ring()) && offset(ring) instanceof Expr.Literal) {
            Unit place = heldWord(queue).orElseThrow();
            if (place.byteOffset() >= at
                    && place.byteOffset() < at + write.layout().byteSize()) {
                Word inBatch = heldWord(write, at, place, false);
                held = inBatch;
                heldIsAhead = false;
                steps.add(new Step.Hold(inBatch, heldWord(write, at, place, true), ranges));
            }
        }
    }

    private void copy(EntryStmt.Copy copy) {
        Expr count = copy.bytes() instanceof Items.Take take && take.count() == 0
                ? Expr.FALSE
                : new Expr.Count(copy.bytes());
        if (copy.size() > 0 && copy.size() <= LONGEST_ZEROED_FIRST) {
            if (!Exprs.is(count, 0)) {
                pendingCopies.add(
                        new Step.Copy(ring, Exprs.add(offset(ring), Exprs.literal(pendingSize)), copy.bytes(), ranges));
            }
            pendingSize += copy.size();
            return;
        }
        flush();
        Expr start = offset(ring);
        if (copy.size() > 0) {
            Expr size = Exprs.literal(copy.size());
            zero(Exprs.add(start, count), Exprs.binary(Operator.SUBTRACT, size, count), true);
            advance(size);
        } else {
            advance(count);
            pad(copy.align());
        }
        if (!Exprs.is(count, 0)) {
            steps.add(new Step.Copy(ring, start, copy.bytes(), ranges));
        }
    }

    private void align(int bytes) {
        if (Geometry.alignment(offset(ring), bytes) == bytes || offset(ring) instanceof Expr.Literal) {
            pendingSize += Math.floorMod(-(runStart() + pendingSize), bytes);
        } else {
            flush();
            pad(bytes);
        }
    }

    private void pad(int align) {
        if (align > 1) {
            Expr unit = Exprs.literal(align);
            Expr end = offset(ring);
            Expr aligned = Exprs.multiply(Exprs.binary(Operator.UNITS, end, unit), unit);
            zero(end, Exprs.binary(Operator.SUBTRACT, aligned, end), Geometry.leastSlot(ring) % align != 0);
            offsets.put(ring, aligned);
        }
    }

    private void zero(Expr offset, Expr length, boolean mayLeaveSlot) {
        boolean mayWrap = mayLeaveSlot && ring.maxSpan() > 1 && ring.boundary() == null;
        steps.add(new Step.Zero(ring, offset, Simplifier.simplify(length, ranges), mayWrap, ranges));
    }

    /** The word that is stored only when the entry is published, in the byte order that its fields are likely to have. */
    public static Optional<Unit> heldWord(WorkQueue queue) {
        return Optional.ofNullable(queue.held()).map(place -> {
            ByteOrder order = queue.entries().stream()
                    .flatMap(entry -> ExprTree.statements(entry.body()))
                    .flatMap(stmt ->
                            stmt instanceof EntryStmt.Write write ? write.assignments().stream() : Stream.empty())
                    .filter(each -> each.field().wordSize() == place.byteSize())
                    .min(Comparator.comparing(each -> !waits(each)))
                    .map(each -> each.field().order())
                    .orElse(ByteOrder.LITTLE_ENDIAN);
            return new Unit(place.byteOffset(), place.byteSize(), order);
        });
    }

    private static boolean waits(Stmt.Assignment assignment) {
        Predicate<Expr> waits = part -> part instanceof Expr.Phase || part instanceof Expr.Alone;
        return ExprTree.contains(assignment.value(), waits) || ExprTree.contains(assignment.guard(), waits);
    }

    private Word heldWord(EntryStmt.Write write, int at, Unit place, boolean alone) {
        EntryStmt.Write decided = (EntryStmt.Write)
                Rewrites.rewrite(List.of(write), Rewrites.replacing(new Expr.Alone(), Exprs.bool(alone)))
                        .getFirst();
        return new WordPlanner()
                .add(at, decided.assignments(), ranges)
                .word(place.byteOffset(), place.byteSize(), place.order());
    }

    private void into(EntryStmt.Into into) {
        if (appendsNothing(into.body())) {
            return;
        }
        flush();
        Ring outer = ring;
        ring = Geometry.ring(queue, into.ring());
        walk(into.body());
        flush();
        ring = outer;
    }

    public static boolean appendsNothing(List<EntryStmt> body) {
        return body.stream().allMatch(stmt -> switch (stmt) {
            case EntryStmt.If branch -> appendsNothing(branch.then()) && appendsNothing(branch.otherwise());
            case EntryStmt.For loop -> appendsNothing(loop.body());
            case EntryStmt.Into into -> appendsNothing(into.body());
            case Stmt.Require require -> true;
            case EntryStmt.Write write -> false;
            case EntryStmt.Copy copy -> false;
            case EntryStmt.Align align -> false;
            case EntryStmt.Advance advance -> true;
            case EntryStmt.LeaveRest leave -> false;
        });
    }

    private void branch(EntryStmt.If branch) {
        Expr condition = Simplifier.simplify(branch.condition(), ranges);
        if (condition instanceof Expr.Literal) {
            walk(Exprs.is(condition, 0) ? branch.otherwise() : branch.then());
            return;
        }
        if (appendsNothing(List.of(branch))) {
            return;
        }
        flush();
        StepPlanner then = nested(ranges.assuming(condition), branch.then());
        StepPlanner otherwise = nested(ranges.assuming(Exprs.not(condition)), branch.otherwise());
        for (Ring each : queue.rings()) {
            offsets.put(each, joined(offset(each), condition, then.offset(each), otherwise.offset(each)));
            leavesRest.put(each, Simplifier.chooseTruth(condition, then.leavesRest(each), otherwise.leavesRest(each)));
        }
        heldIsAhead = then.heldIsAhead || otherwise.heldIsAhead;
        steps.add(new Step.Branch(condition, then.steps, otherwise.steps, ranges));
    }

    /** The offset after a branch. Both arms repeat the one before it, so a long one is taken out, or it would double. */
    private static Expr joined(Expr before, Expr condition, Expr then, Expr otherwise) {
        if (then instanceof Expr.Literal && then.equals(otherwise)) {
            return then;
        }
        if (ExprTree.parts(before).count() <= MOST_REPEATED_PARTS) {
            return Exprs.conditional(condition, then, otherwise);
        }
        UnaryOperator<Expr> fromZero = Rewrites.replacing(before, Expr.FALSE);
        return Exprs.add(
                before,
                Exprs.conditional(condition, ExprTree.rewrite(then, fromZero), ExprTree.rewrite(otherwise, fromZero)));
    }

    private StepPlanner fork(Ranges known) {
        StepPlanner inner = new StepPlanner(queue, known, ring, offsets, leavesRest);
        inner.heldIsAhead = heldIsAhead;
        return inner;
    }

    private StepPlanner nested(Ranges known, List<EntryStmt> body) {
        StepPlanner inner = fork(known);
        inner.walk(body);
        inner.flush();
        return inner;
    }

    private void loop(EntryStmt.For loop) {
        Expr stride = Exprs.literal(ExprTree.statements(loop.body())
                .mapToInt(stmt ->
                        stmt instanceof EntryStmt.Write write ? write.layout().byteSize() : 0)
                .sum());
        Expr count = Simplifier.simplify(new Expr.Count(loop.items()), ranges);
        if (Exprs.is(stride, 0) || Exprs.is(count, 0)) {
            return;
        }
        flush();
        Expr start = offset(ring);
        advance(Exprs.multiply(Step.Loop.POSITION, stride));
        Ranges inside = ranges.with(
                Step.Loop.POSITION, new Range(BigInteger.ZERO, ranges.of(count).max()));
        for (Expr checked : Refusals.of(loop.body())) {
            inside = inside.assuming(checked);
        }
        steps.add(new Step.Loop(loop.variable(), loop.items(), nested(inside, loop.body()).steps));
        offsets.put(ring, start);
        advance(Exprs.multiply(count, stride));
    }

    private void advance(Expr bytes) {
        offsets.put(ring, Exprs.add(offset(ring), bytes));
    }

    /** While the offset is constant, words count from the entry's start, which is aligned to a whole slot. */
    private int runStart() {
        return offset(ring) instanceof Expr.Literal literal ? literal.value().intValueExact() : 0;
    }

    private void flush() {
        if (pendingSize == 0) {
            return;
        }
        Expr base = offset(ring) instanceof Expr.Literal ? Expr.FALSE : offset(ring);
        int window = Geometry.alignment(base, Geometry.window(ring));
        int from = runStart();
        int to = from + pendingSize;
        List<Word> words = new ArrayList<>();
        if (held != null) {
            words.addAll(pending.words(from, held.byteOffset(), window));
            from = held.byteOffset() + held.byteSize();
        }
        words.addAll(pending.words(from, to, window));
        steps.add(new Step.Run(ring, base, window, words, ranges));
        steps.addAll(pendingCopies);
        pendingCopies.clear();
        advance(Exprs.literal(pendingSize));
        pending = new WordPlanner();
        pendingSize = 0;
        held = null;
    }

    /** Where the entry's size is constant, the zeros up to the next window join its last run. */
    private void padWithZeros() {
        if (offset(ring) instanceof Expr.Literal && Exprs.is(leavesRest(ring), 0)) {
            int window = Geometry.window(ring);
            int size = Math.max(runStart() + pendingSize, 1);
            pendingSize = Math.ceilDiv(size, window) * window - runStart();
        }
    }

    private void zeroRest(Ring of) {
        Expr written = offset(of) instanceof Expr.Literal ? offset(of) : Geometry.value(of, Property.SIZE);
        Expr end = Exprs.multiply(Geometry.value(of, Property.SPAN), of.slotSize());
        Expr length = Simplifier.simplify(Exprs.binary(Operator.SUBTRACT, end, written), ranges);
        Expr wanted = Simplifier.simplify(Exprs.not(leavesRest(of)), ranges);
        if (Exprs.is(length, 0) || Exprs.is(wanted, 0) || fillsSmallSlots(of)) {
            return;
        }
        if (Exprs.is(wanted, 1) && steps.stream().anyMatch(StepPlanner::copies) && zeroLastBlockFirst(of, length)) {
            return;
        }
        Step zero = new Step.Zero(of, written, length, false, ranges);
        // A copy is a call, after which the ring's segment would be checked again.
        int place = (int) steps.stream().takeWhile(step -> !copies(step)).count();
        steps.add(place, Exprs.is(wanted, 1) ? zero : new Step.Branch(wanted, List.of(zero), List.of(), ranges));
    }

    /** A small slot is written whole or not at all, which ranges alone do not show. */
    private boolean fillsSmallSlots(Ring side) {
        return !side.equals(queue.ring())
                && side.slotSize() instanceof Expr.Literal size
                && size.value().intValue() < Long.BYTES
                && Geometry.alignment(offset(side), Long.BYTES) >= size.value().intValue();
    }

    /**
     * Inline bytes end anywhere, and code for every length of padding is too large to be inlined. So a block that holds
     * all padding is zeroed before the rest is written over it, unless that could show the device an owner bit.
     */
    private boolean zeroLastBlockFirst(Ring of, Expr padding) {
        if (!(of.slotSize() instanceof Expr.Literal slot)) {
            return false;
        }
        long slotSize = slot.value().longValue();
        boolean isMain = of.equals(queue.ring());
        long mostPadding = isMain && of.maxSpan() == 1
                ? slotSize - ranges.of(Geometry.value(of, Property.SIZE)).min().longValue()
                : slotSize;
        int block = Step.Clear.SIZES.stream()
                .filter(size -> size >= mostPadding && size <= slotSize)
                .findFirst()
                .orElse(0);
        if (block == 0 || (isMain && heldEnd(steps) > slotSize - block)) {
            return false;
        }
        Expr span = Geometry.value(of, Property.SPAN);
        Expr offset = Exprs.binary(Operator.SUBTRACT, Exprs.multiply(span, slot), Exprs.literal(block));
        Expr used = Simplifier.simplify(Exprs.binary(Operator.NOT_EQUAL, span, Expr.FALSE), ranges);
        Step clear = new Step.Clear(of, offset, block, padding, ranges.assuming(used));
        steps.addFirst(Exprs.is(used, 1) ? clear : new Step.Branch(used, List.of(clear), List.of(), ranges));
        return true;
    }

    private static int heldEnd(List<Step> steps) {
        return steps.stream()
                .mapToInt(step -> switch (step) {
                    case Step.Hold hold ->
                        hold.inBatch().byteOffset() + hold.inBatch().byteSize();
                    case Step.Branch branch -> Math.max(heldEnd(branch.then()), heldEnd(branch.otherwise()));
                    default -> 0;
                })
                .max()
                .orElse(0);
    }

    private static boolean copies(Step step) {
        return step instanceof Step.Copy
                || (step instanceof Step.Branch branch
                        && Stream.concat(branch.then().stream(), branch.otherwise().stream())
                                .anyMatch(StepPlanner::copies));
    }
}
