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
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * What a work queue remembers of each outstanding request: one row, with only the columns that something reads. A row is
 * found by the request's first slot, or by its tag.
 *
 * @param operands those that its completions read, by name
 */
public record Ledger(
        WorkQueue queue,
        Optional<CompletionQueue> ender,
        CompletionStmt.Ends.Mode mode,
        Map<String, Expr.Input> operands) {
    /** The index that follows the request. */
    public static final String AFTER = "column_after";

    public static final String SPAN = "column_span";

    /** How many requests came before it. */
    public static final String ORDINAL = "column_ordinal";

    /** Whether a software flush reports it. */
    public static final String REPORTED = "column_reported";

    /** The ledger of each of a device's work queues, by the queue's name. */
    public static Map<String, Ledger> of(Queues queues, Map<String, CompletionPlan> plans) {
        Map<String, Ledger> ledgers = new LinkedHashMap<>();
        queues.workQueues()
                .forEach(queue -> ledgers.put(
                        queue.name(), new Ledger(queue, Optional.empty(), CompletionStmt.Ends.Mode.OLDEST, Map.of())));
        for (CompletionQueue ender : queues.completionQueues()) {
            CompletionPlan plan = Objects.requireNonNull(plans.get(ender.name()));
            plan.forEachRetire((retire, ranges) -> {
                Stream<Expr.Input> read =
                        Stream.concat(plan.shown(ranges).stream(), CompletionPlan.ofEnded(retire.parts()).stream());
                ledgers.computeIfPresent(
                        retire.ends().queue(),
                        (name, ledger) -> ledger.endedBy(ender, retire.ends().mode(), read));
            });
        }
        return ledgers;
    }

    private Ledger endedBy(CompletionQueue completions, CompletionStmt.Ends.Mode how, Stream<Expr.Input> read) {
        Stream<Expr.Input> flushed = Stream.ofNullable(queue.flush())
                .map(flush -> new Expr.Named(Expr.Source.ENDED_OPERAND, "wr_id", Range.U64));
        Map<String, Expr.Input> kept = new LinkedHashMap<>(operands);
        Stream.concat(read, flushed)
                .filter(input -> input.source() == Expr.Source.ENDED_OPERAND)
                .filter(input -> queue.entries().stream().anyMatch(entry -> has(entry.kind(), input)))
                .forEach(operand -> kept.putIfAbsent(operand.name(), operand));
        return new Ledger(queue, Optional.of(completions), how, kept);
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

    /** An index that the device keeps could not tell a full ring from an empty one. */
    public Expr mostSlots() {
        Expr depth = queue.ring().depth();
        return ender.isPresent() ? depth : Exprs.binary(Expr.Operator.SUBTRACT, depth, Expr.TRUE);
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
        if ((isTagged() || returnsSlots()) && spansSlots()) {
            columns.add(SPAN);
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
