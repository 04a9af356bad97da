package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Field.Writer;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Ledger;

/** The counters and the ledger of a work queue, as the queue {@code via} reaches them. */
public record WorkState(QueueState state, Ledger ledger, Val via) {
    public WorkState(QueueState state, Ledger ledger) {
        this(state, ledger, SELF);
    }

    /** The same queue, as its completion queue sees it. */
    public WorkState through(Val queue) {
        return new WorkState(state, ledger, queue);
    }

    public WorkQueue queue() {
        return ledger.queue();
    }

    public Type type() {
        return new Type.QueueRef(state.struct());
    }

    public RingMath ring() {
        return new RingMath(state, queue().ring(), via);
    }

    /** A number in the width of its keys. */
    public Val asKey(Val number) {
        return ledger.hasWideKey() ? number.asLong() : number.asInt();
    }

    /** Whether the number is too wide for a key, if its type lets it be. */
    public Optional<Val> isNoKey(Val number) {
        return ledger.hasWideKey() || number.type() == I32
                ? Optional.empty()
                : Optional.of(number.shiftedRight(Integer.SIZE).with(Sign.NOT_EQUAL, 0));
    }

    /** The number by which verbs knows its QP. */
    public Val number() {
        return reach(state.contextValue(ledger.number())).asInt();
    }

    public Val.Get reach(Val.Get own) {
        return QueueState.through(via, own);
    }

    private Val.Get counter(String name, Writer writer, String doc) {
        return reach(state.variable(name, I64, writer, doc));
    }

    private Val.Get flag(String name, Writer writer, String doc) {
        return reach(state.variable(name, BOOL, writer, doc));
    }

    public Val.Get next() {
        return counter("next", Writer.POSTER, "The index of the next request. Indices count slots, and never wrap.");
    }

    public Val.Get next(Ring ring) {
        return ring.equals(queue().ring()) || queue().ring().isPool()
                ? next()
                : state.field(
                        "next " + ring.name(), () -> new Field(ring.name() + "_next", I64, Writer.POSTER, null, ""));
    }

    public Val published() {
        return counter("published", Writer.POSTER, "The index up to which the device has been told.");
    }

    public Val tail() {
        if (ledger.returnsSlots()) {
            return counter(
                    "tail",
                    Writer.POSTER,
                    queue().ring().isPool()
                            ? "How many slots are known to have come back."
                            : "Where the oldest request starts whose slots are not known to have come back.");
        }
        boolean ended = ledger.ender().isPresent();
        String mover = ended ? "The polling thread moves it." : "It follows the device's index.";
        return counter(
                "tail", ended ? Writer.POLLER : Writer.POSTER, "Where the oldest outstanding request starts. " + mover);
    }

    /** How far {@code next} may run ahead of the tail unchecked. It is 0 once the queue is closed. */
    public Val capacity() {
        return reach(state.field(
                "capacity",
                () -> new Field("capacity", I64, Writer.POLLER, state.ofContext(ledger.mostEntries()), "")));
    }

    public Val entries() {
        return counter("entries", Writer.POSTER, "How many requests have been appended.");
    }

    public Val completed() {
        return counter("completed", Writer.POLLER, "How many tags have come back. The polling thread counts them.");
    }

    public Val last() {
        return counter("last", Writer.POSTER, "The index of the last request.");
    }

    public Val lastStart() {
        return counter("last_start", Writer.POSTER, "Where the last request's fillers start, or else that request.");
    }

    public Val lastSize() {
        return counter("last_size", Writer.POSTER, "The size of the last request.");
    }

    public Val removed() {
        return flag("removed", Writer.POLLER, "Whether it has been taken off its completion queue.");
    }

    public Val refused() {
        return flag("refused", Writer.POSTER, "Whether a request was refused since the last publish.");
    }

    public Val flushing() {
        return flag(
                "flushing",
                Writer.POLLER,
                "Whether the software flush has begun, so that the device's completions are late.");
    }

    public Val sideRoom(Ring side) {
        return state.fixed(
                "room " + side.name(),
                side.name() + "_room",
                Basic.SIDE_RING,
                () -> Service.CREATE.give(Basic.SIDE_RING, state.ofContext(side.depth())));
    }

    public Val earlyEnds() {
        Ring ring = queue().ring();
        Expr places =
                ring.anyDepth() ? Exprs.binary(Expr.Operator.POWER_OF_TWO, ring.depth(), Expr.TRUE) : ring.depth();
        return reach(state.fixed(
                "early_ends",
                "early_ends",
                Basic.EARLY_ENDS,
                () -> Service.CREATE.give(Basic.EARLY_ENDS, state.ofContext(places))));
    }

    /** Where the request in that row starts, past its fillers. It needs the column {@link Ledger#FILLERS}. */
    public Val ownStart(Val row, Val after) {
        return after.minus(cell(row, Ledger.SPAN)).plus(cell(row, Ledger.FILLERS));
    }

    public Block addEnterError() {
        return state.add(new Routine("enter_error", Routine.Role.NOTE, VOID).standard())
                .body();
    }

    /** The tag that goes to the request with that ordinal. */
    public Val freeTag(Val ordinal) {
        return cell(state.perSlot("free_tags", I32, List.of("tag")), rowOf(ordinal), "tag");
    }

    /** In a column with one row for each slot, the cell that an index comes round to. */
    public Val cellAt(Rows column, Val index) {
        return cell(column, ring().row(index, column), column.columns().getFirst());
    }

    /** The row of the request that starts at that index. */
    public Val rowOf(Val index) {
        return ledger.columns().size() == 1
                ? ring().row(index, table())
                : ring().slot(index).asInt();
    }

    public Val cell(Val row, String column) {
        return cell(table(), row, column);
    }

    private Rows table() {
        return shared(state.perSlot("table", I64, ledger.columns()));
    }

    private Val cell(Rows rows, Val row, String column) {
        return new Val.Cell(via, shared(rows), row, column);
    }

    private Rows shared(Rows rows) {
        if (!via.equals(SELF)) {
            rows.share();
        }
        return rows;
    }
}
