package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * What a work queue remembers of each outstanding request: one row, with only the columns that something reads. A row is
 * found by the request's first slot, or by its tag.
 *
 * @param operands those that its completions read, by name
 * @param number the value of the context by which verbs knows the queue's QP
 * @param isReadUnasked whether a poll may read the row of a request that no completion names
 */
public record Ledger(
        WorkQueue queue,
        Optional<CompletionQueue> ender,
        CompletionStmt.Ends.Mode mode,
        Map<String, Expr.Input> operands,
        String number,
        boolean isReadUnasked) {
    /** The index that follows the request. */
    public static final String AFTER = "column_after";

    /** The slots that it takes, with the fillers before it. */
    public static final String SPAN = "column_span";

    public static final String FILLERS = "column_fillers";

    /** How many requests came before it. */
    public static final String ORDINAL = "column_ordinal";

    /** Whether a software flush reports it. */
    public static final String REPORTED = "column_reported";

    /** The ledger of each of a device's work queues, by the queue's name. */
    public static Map<String, Ledger> of(Queues queues, Map<String, CompletionPlan> plans) {
        Map<String, Ledger> ledgers = new LinkedHashMap<>();
        queues.workQueues()
                .forEach(queue -> ledgers.put(
                        queue.name(),
                        new Ledger(
                                queue,
                                Optional.empty(),
                                CompletionStmt.Ends.Mode.OLDEST,
                                Map.of(),
                                plainNumber(queue),
                                queue.flush() != null)));
        for (CompletionQueue ender : queues.completionQueues()) {
            CompletionPlan plan = Objects.requireNonNull(plans.get(ender.name()));
            plan.forEachRetire((retire, ranges) -> ledgers.computeIfPresent(
                    retire.ends().queue(), (name, ledger) -> ledger.endedBy(ender, plan, retire, ranges)));
        }
        return ledgers;
    }

    /** A key that is too wide to be a QP's number stands beside one. */
    private static String plainNumber(WorkQueue queue) {
        Context context = queue.context();
        return Geometry.hasWideKey(context)
                        && context.values().stream()
                                .anyMatch(value -> value.name().equals("qpn"))
                ? "qpn"
                : context.key();
    }

    private Ledger endedBy(
            CompletionQueue completions, CompletionPlan plan, CompletionPlan.Retire retire, Ranges ranges) {
        CompletionStmt.Ends ends = retire.ends();
        Stream<Expr.Input> flushed = Stream.ofNullable(queue.flush())
                .map(flush -> new Expr.Named(Expr.Source.ENDED_OPERAND, "wr_id", Range.U64));
        Map<String, Expr.Input> kept = new LinkedHashMap<>(operands);
        Stream.of(plan.shown(ranges).stream(), CompletionPlan.ofEnded(retire.parts()).stream(), flushed)
                .flatMap(inputs -> inputs)
                .filter(input -> input.source() == Expr.Source.ENDED_OPERAND)
                .filter(input ->
                        queue.isKind(input) || queue.entries().stream().anyMatch(entry -> has(entry.kind(), input)))
                .forEach(operand -> kept.putIfAbsent(operand.name(), operand));
        if (!ends.counter().isEmpty()) {
            Expr.Input reached = kept(queue.counter(ends.counter()));
            kept.put(reached.name(), reached);
        }
        String named = Geometry.hasWideKey(queue.context())
                        && completions.result().builtIn()
                        && Simplifier.simplify(
                                        Objects.requireNonNull(plan.results().get("qp_num")), ranges)
                                instanceof Expr.Input value
                        && value.source() == Expr.Source.ENDED_CONTEXT
                ? value.name()
                : number;
        boolean unasked = isReadUnasked || CompletionPlan.mayFindNone(ends) || completions.inPlace() != null;
        return new Ledger(queue, Optional.of(completions), ends.mode(), kept, named, unasked);
    }

    /** A counter's value after a request, which is kept as an operand is. */
    public static Expr.Input kept(WorkQueue.Counter counter) {
        return new Expr.Named(Expr.Source.ENDED_OPERAND, counter.name() + ".next", Range.unsigned(counter.bits()));
    }

    /** What a completion reads as that operand of a request of this kind. */
    public Expr valueOf(Expr.Input operand, Requests.Kind kind) {
        if (queue.isKind(operand)) {
            return Exprs.literal(queue.requests().kinds().stream()
                    .map(Requests.Kind::name)
                    .toList()
                    .indexOf(kind.name()));
        }
        for (WorkQueue.Counter counter : queue.counters()) {
            if (operand.equals(kept(counter))) {
                return queue.entries().stream()
                        .filter(entry -> entry.kind().name().equals(kind.name()))
                        .flatMap(entry -> entry.body().stream())
                        .flatMap(stmt -> stmt instanceof EntryStmt.Advance(String name, Expr value)
                                        && name.equals(counter.name())
                                ? Stream.of(value)
                                : Stream.empty())
                        .findFirst()
                        .orElse(counter.value(false));
            }
        }
        return has(kind, operand) ? operand.from(Expr.Source.OPERAND) : Expr.FALSE;
    }

    /** Whether the keys that completions find it by have more than 32 bits. */
    public boolean hasWideKey() {
        return Geometry.hasWideKey(queue);
    }

    /** Whether completions are written over its requests. */
    public boolean holdsCompletions() {
        return ender.filter(completions -> completions.inPlace() != null).isPresent();
    }

    public static boolean has(Requests.Kind kind, Expr.Input operand) {
        return kind.operands().stream().anyMatch(own -> own.name().equals(operand.variable()));
    }

    public static String column(String operand) {
        return "kept_" + operand;
    }

    public boolean isTagged() {
        return mode == CompletionStmt.Ends.Mode.TAGGED;
    }

    /** Whether pollers hand each ended request's slot back to the thread that posts, which then moves the tail itself. */
    public boolean returnsSlots() {
        return ender.isPresent() && (queue.ring().isPool() || queue.serves() != null);
    }

    /** Whether it stands in its completion queue's table under its own key. */
    public boolean isJoined() {
        return ender.isPresent() && queue.serves() == null;
    }

    /** Whether a pool has room just when it has the slots: it states no other limit, and no removal can close it. */
    public boolean isLimitedBySlotsAlone() {
        Ring ring = queue.ring();
        return !isJoined() && (ring.order() == Ring.Order.LONGEST_FREE ? !mayFillItsRing() : ring.maxEntries() == null);
    }

    public boolean spansSlots() {
        return queue.ring().maxSpan() > 1;
    }

    /** Whether every slot can be in use at once, so that the tail meets the next request. */
    public boolean mayFillItsRing() {
        Expr spare = Exprs.binary(Expr.Operator.SUBTRACT, queue.ring().depth(), Expr.TRUE);
        return spansSlots() || !spare.equals(queue.ring().maxEntries());
    }

    public boolean hasFillers() {
        return queue.ring().boundary() != null && spansSlots();
    }

    /** A slot's number that the device keeps could not tell a full ring from an empty one. */
    public Expr mostSlots() {
        Ring ring = queue.ring();
        boolean mayFill = ender.isPresent()
                || ring.deviceIndex() == null
                || ring.deviceIndex().counts();
        Expr most = mayFill ? ring.depth() : Exprs.binary(Expr.Operator.SUBTRACT, ring.depth(), Expr.TRUE);
        return ring.maxSlots() == null ? most : Exprs.binary(Expr.Operator.MIN, most, ring.maxSlots());
    }

    public Expr mostEntries() {
        Expr stated = queue.ring().maxEntries();
        return stated == null || stated.equals(mostSlots())
                ? mostSlots()
                : Exprs.binary(Expr.Operator.MIN, mostSlots(), stated);
    }

    /** Whether requests must be counted apart from their slots. */
    public boolean countsEntries() {
        return isTagged() || (spansSlots() && queue.ring().maxEntries() != null);
    }

    public List<String> columns() {
        List<String> columns =
                new ArrayList<>(operands.keySet().stream().map(Ledger::column).toList());
        if (ender.isPresent() && (spansSlots() || isTagged() || returnsSlots())) {
            columns.add(AFTER);
        }
        if (((isTagged() || returnsSlots()) && spansSlots()) || (ender.isPresent() && hasFillers())) {
            columns.add(SPAN);
        }
        if (ender.isPresent() && hasFillers()) {
            columns.add(FILLERS);
        }
        if (countsEntries() && !isTagged()) {
            columns.add(ORDINAL);
        }
        if (queue.flush() != null && !Exprs.is(queue.flush().when(), 1)) {
            columns.add(REPORTED);
        }
        return columns;
    }

    public boolean has(String column) {
        return columns().contains(column);
    }
}
