package org.ringsmith.dsl.decode.request;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * Finds the request that wrote some bytes. For each kind it tries the shapes of its lists, lets the bytes correct a guess at
 * the other inputs, and keeps the guess that the interpreter turns into the same bytes, or else the closest.
 */
public final class RequestReader {
    private static final int MOST_ITEMS = 256;
    private static final int MOST_IDLE_STEPS = 64;
    private static final int MOST_BRANCHES_TURNED = 3;
    private static final int SMALLEST_SLOT = 8;
    private static final int LARGEST_ENTRY = 4096;

    /** Each lets another path of a usual entry be tried first. A field then tells the true length. */
    private static final List<Integer> BYTE_COUNTS = List.of(0, 1, 16, 64);

    private static final Comparator<Comparison> CLOSER = Comparator.comparing(Comparison::isOfOtherKind)
            .thenComparingInt(Comparison::penalty)
            .thenComparingInt(run -> -run.explained())
            .thenComparingInt(run -> -run.fixedBits);

    /** The lists that a request has. {@code growing} is tried at many lengths, and the rest start at {@code others}. */
    private record Form(List<Items.Operand> lists, Items.@Nullable Operand growing, int others) {}

    /** What the bytes hold where an entry writes its own code. */
    private record OtherCode(Enumeration codes, long value) {
        boolean isNamed() {
            return value != 0 && codes.member(value).isPresent();
        }
    }

    private final WorkQueue queue;
    private final byte[] bytes;

    private RequestReader(WorkQueue queue, byte[] bytes) {
        this.queue = queue;
        this.bytes = bytes;
    }

    /** The best reading that one of the queues gives. {@code slotSize} counts where a context decides it, and is 0 if unknown. */
    public static Optional<Reading> read(List<WorkQueue> queues, byte[] dump, int offset, int slotSize) {
        return read(queues, dump, offset, slotSize, Reading.Trust.POOR);
    }

    /** Whether there is a reading that is likely, or confirmed. That is quicker to tell than which one comes closest. */
    public static boolean recognises(
            List<WorkQueue> queues, byte[] dump, int offset, int slotSize, Reading.Trust least) {
        return read(queues.stream().filter(RequestReader::isRecognisable).toList(), dump, offset, slotSize, least)
                .filter(reading -> reading.trust().compareTo(least) <= 0)
                .isPresent();
    }

    private static Optional<Reading> read(
            List<WorkQueue> queues, byte[] dump, int offset, int slotSize, Reading.Trust least) {
        byte[] bytes = Arrays.copyOfRange(dump, offset, Math.min(dump.length, offset + LARGEST_ENTRY));
        List<Reading> readings = new ArrayList<>();
        for (WorkQueue queue : queues) {
            if (readings.stream().noneMatch(reading -> reading.trust() == Reading.Trust.CONFIRMED)) {
                new RequestReader(queue, bytes).read(slotSize, least).ifPresent(readings::add);
            }
        }
        return readings.stream().min(Comparator.comparing(Reading::trust).thenComparing(Reading::run, CLOSER));
    }

    /** Whether its requests hold a code or a constant. If not, no reading is better than possible. */
    private static boolean isRecognisable(WorkQueue queue) {
        return queue.entries().stream()
                .flatMap(entry -> ExprTree.statements(entry.body()))
                .flatMap(stmt -> stmt instanceof EntryStmt.Write write ? write.assignments().stream() : Stream.empty())
                .anyMatch(each -> each.field().type() != null
                        || (each.value() instanceof Expr.Literal constant
                                && constant.value().signum() != 0));
    }

    private Optional<Reading> read(int slotSize, Reading.Trust least) {
        List<Integer> sizes = slotSizes(slotSize);
        List<Comparison> runs = new ArrayList<>();
        for (WorkQueue.Entry entry : queue.entries()) {
            if (otherCode(entry).isEmpty()) {
                closest(entry, sizes, true).ifPresent(runs::add);
            }
        }
        if (!queue.entries().isEmpty() && runs.stream().allMatch(Comparison::isOfOtherKind)) {
            boolean mayBeLikely = otherCode(queue.entries().getFirst())
                    .map(OtherCode::isNamed)
                    .orElse(true);
            if (least == Reading.Trust.CONFIRMED || (least == Reading.Trust.LIKELY && !mayBeLikely)) {
                return Optional.empty();
            }
            // The header of the first kind may still tell how long the request is.
            return closest(queue.entries().getFirst(), sizes, false)
                    .map(run -> new Reading(run, List.of(), sizes.size() > 1));
        }
        return runs.stream()
                .min(CLOSER)
                .map(best -> new Reading(
                        best,
                        runs.stream()
                                .filter(run -> !run.equals(best) && run.isExact() && run.slotBytes == best.slotBytes)
                                .map(run -> run.guess().entry.kind().name())
                                .toList(),
                        sizes.size() > 1));
    }

    /** Rules out most kinds without a run, by the layouts that come before any choice. */
    private Optional<OtherCode> otherCode(WorkQueue.Entry entry) {
        int offset = 0;
        for (EntryStmt stmt : entry.body()) {
            if (stmt instanceof EntryStmt.Write write && offset + write.layout().byteSize() <= bytes.length) {
                byte[] own = Arrays.copyOfRange(
                        bytes, offset, offset + write.layout().byteSize());
                for (Stmt.Assignment each : write.assignments()) {
                    Enumeration codes = each.field().type();
                    if (codes != null
                            && Exprs.is(each.guard(), 1)
                            && each.value() instanceof Expr.Literal code
                            && !code.value().equals(each.field().load(own))) {
                        return Optional.of(
                                new OtherCode(codes, each.field().load(own).longValue()));
                    }
                }
                offset += own.length;
            } else if (!(stmt instanceof Stmt.Require)) {
                break;
            }
        }
        return Optional.empty();
    }

    /** 0 stands for the size that the context's defaults give. */
    private List<Integer> slotSizes(int given) {
        if (Eval.constant(queue.ring().slotSize()) != null) {
            return List.of(0);
        }
        return given != 0
                ? List.of(given)
                : IntStream.concat(
                                IntStream.of(0),
                                IntStream.iterate(SMALLEST_SLOT, size -> size < 2 * bytes.length, size -> 2 * size))
                        .boxed()
                        .toList();
    }

    private Optional<Comparison> closest(WorkQueue.Entry entry, List<Integer> slotSizes, boolean mustBeOfKind) {
        List<Expr> branches = branches(entry);
        List<Comparison> runs = new ArrayList<>();
        for (int turned = 0; turned < 1 << branches.size() && runs.stream().noneMatch(Comparison::isExact); turned++) {
            int mask = turned;
            List<Expr> turn = IntStream.range(0, branches.size())
                    .filter(i -> (mask >> i & 1) != 0)
                    .mapToObj(branches::get)
                    .toList();
            for (int slotSize : slotSizes) {
                for (Form form : forms(entry)) {
                    grow(form, count -> guess(entry, form, count, slotSize, turn), mustBeOfKind)
                            .ifPresent(runs::add);
                }
            }
        }
        return runs.stream().min(CLOSER);
    }

    /** Tries longer and longer lists, until the sizes are right and two more steps have brought nothing. */
    private Optional<Comparison> grow(Form form, IntFunction<Optional<Guess>> guesses, boolean mustBeOfKind) {
        boolean ofBytes = form.growing() instanceof Items.Bytes;
        int steps = form.growing() == null ? 1 : ofBytes ? BYTE_COUNTS.size() : MOST_ITEMS;
        Comparison best = null;
        int idle = 0;
        for (int step = 0; step < steps; step++) {
            Optional<Guess> guess = guesses.apply(ofBytes ? BYTE_COUNTS.get(step) : step);
            if (guess.isEmpty()) {
                break;
            }
            Comparison run = Comparison.settle(guess.get(), bytes);
            idle++;
            if (run != null && (best == null || CLOSER.compare(run, best) < 0)) {
                best = run;
                idle = 0;
            }
            if (best == null) {
                continue;
            }
            boolean hopeless = mustBeOfKind && step > 0 && best.isOfOtherKind();
            boolean full = !ofBytes && run != null && (run.tooLong || idle > MOST_IDLE_STEPS);
            if (hopeless
                    || full
                    || (idle >= 2 && !ofBytes && (best.isExact() || run == null || !run.isTooSmall()))
                    || (ofBytes && step > 0 && best.isExact())) {
                break;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Empty if no context has such slots, or a branch cannot be turned. */
    private Optional<Guess> guess(WorkQueue.Entry entry, Form form, int count, int slotSize, List<Expr> turn) {
        Guess guess = new Guess(queue, entry);
        Solver solver = new Solver(guess);
        for (Variable operand : entry.kind().operands()) {
            if (operand.type() instanceof ValueType.Payload) {
                Items.Operand inline = new Items.Bytes(operand.name());
                boolean isInline = form.lists().contains(inline);
                guess.fix(Guess.inline(operand.name()), Eval.bit(isInline));
                guess.fix(Guess.count(isInline ? new Items.Sges(operand.name()) : inline), BigInteger.ZERO);
            }
        }
        for (Items.Operand list : form.lists()) {
            guess.set(
                    Guess.count(list),
                    BigInteger.valueOf(list.equals(form.growing()) ? count : form.others()),
                    BigInteger.ZERO);
        }
        Expr size = queue.ring().slotSize();
        if (slotSize != 0 && !solver.assume(size, BigInteger.valueOf(slotSize))) {
            return Optional.empty();
        }
        solver.unknowns(size).forEach(unknown -> guess.fix(unknown, guess.get(unknown)));
        for (Expr branch : turn) {
            if (!solver.assume(branch, Eval.bit(BigInteger.ZERO.equals(guess.attempt(branch))))) {
                return Optional.empty();
            }
        }
        return Optional.of(guess);
    }

    /** Each way to give the payloads, with each other list empty or not while one grows. */
    private static List<Form> forms(WorkQueue.Entry entry) {
        List<List<Items.Operand>> choices = List.of(List.of());
        for (Variable operand : entry.kind().operands()) {
            List<Items.Operand> ways = ways(operand);
            if (!ways.isEmpty()) {
                choices = choices.stream()
                        .flatMap(before -> ways.stream()
                                .map(way -> Stream.concat(before.stream(), Stream.of(way))
                                        .toList()))
                        .toList();
            }
        }
        List<Form> forms = new ArrayList<>();
        for (List<Items.Operand> lists : choices) {
            Items.Operand growing = lists.stream()
                    .filter(list -> !(list instanceof Items.Bytes))
                    .findFirst()
                    .orElse(lists.isEmpty() ? null : lists.getLast());
            forms.add(new Form(lists, growing, 0));
            if (lists.size() > 1) {
                forms.add(new Form(lists, growing, 1));
            }
        }
        return forms;
    }

    private static List<Items.Operand> ways(Variable operand) {
        List<Items.Operand> ways = new ArrayList<>();
        if (operand.type() instanceof ValueType.IntList) {
            ways.add(new Items.Integers(operand.name()));
        }
        if (operand.type() instanceof ValueType.Payload payload && payload.mayBeBuffers()) {
            ways.add(new Items.Sges(operand.name()));
        }
        if (operand.type() instanceof ValueType.Payload payload && payload.mayBeInline()) {
            ways.add(new Items.Bytes(operand.name()));
        }
        return ways;
    }

    /** The conditions on operands and contexts that decide what is written, and which no field may tell beforehand. */
    private static List<Expr> branches(WorkQueue.Entry entry) {
        return ExprTree.statements(entry.body())
                .flatMap(stmt -> switch (stmt) {
                    case EntryStmt.If branch -> Stream.of(branch.condition());
                    case EntryStmt.Write write -> write.assignments().stream().map(Stmt.Assignment::guard);
                    default -> Stream.<Expr>empty();
                })
                .filter(condition -> ExprTree.contains(condition, Expr.Named.class::isInstance)
                        && !ExprTree.contains(condition, Expr.Item.class::isInstance))
                .distinct()
                .limit(MOST_BRANCHES_TURNED)
                .toList();
    }
}
