package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;

import java.util.HashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Ledger;

/** The slots that an entry passes over so as not to cross a boundary. They belong to its request, and are freed with it. */
final class Fillers {
    /** Where a request's slots start, before any fillers. */
    static final Expr FIRST = new Expr.Named(Expr.Source.OPERAND, "#first", Ranges.COUNTER);

    private final WorkState work;
    private final HeldWords held;
    private final Ledger ledger;
    private @Nullable Routine fill;

    Fillers(WorkState work, HeldWords held) {
        this.work = work;
        this.held = held;
        this.ledger = work.ledger();
    }

    boolean mayPrecede(EntryPlan plan) {
        return ledger.hasFillers()
                && !plan.ranges()
                        .of(Geometry.value(work.queue().ring(), Expr.Property.SPAN))
                        .equals(Range.of(1, 1));
    }

    /** Whether the expression can be evaluated only once the fillers are counted. */
    boolean comeBefore(Expr expr) {
        return ExprTree.contains(
                expr,
                part -> part instanceof Expr.Phase
                        || (part instanceof Expr.RingValue value
                                && value.ring().equals(work.queue().ring().name())
                                && (value.property() == Expr.Property.INDEX
                                        || value.property() == Expr.Property.SLOT)));
    }

    /** Fills the slots from {@code first} up to the entry at {@code index}, whose row is written. */
    void fill(Val first, Val index, Block body) {
        if (fill == null) {
            fill = addRoutine();
        }
        body.when(index.with(Sign.NOT_EQUAL, first), new Op.Do(fill.call(first, index)));
    }

    private Routine addRoutine() {
        Routine routine = work.state().add(new Routine("fill", Routine.Role.HELPER, VOID));
        Val first = routine.addParameter("first", I64);
        Val end = routine.addParameter("end", I64);
        EntryPlan plan = EntryPlan.ofFiller(work.queue()).orElseThrow();
        Block body = routine.body()
                .count("index", first, index -> index.with(Sign.LESS, end), index -> index.plus(1), (index, each) -> {
                    Values values = work.state()
                            .values(work.ring()
                                    .position(
                                            index,
                                            index.plus(1),
                                            () -> Val.number(Objects.requireNonNull(
                                                            work.queue().filler())
                                                    .layout()
                                                    .byteSize())));
                    new Storing(work.state(), held::keepOfFiller, values.knowing(plan.ranges()), null, new HashMap<>())
                            .lower(plan, each);
                    if (ledger.has(Ledger.ORDINAL)) {
                        each.set(work.cell(work.rowOf(index), Ledger.ORDINAL), work.entries());
                    }
                });
        if (ledger.ender().isPresent() && ledger.mode().isInOrder()) {
            body.note("The oldest request is looked for where its fillers start.");
            Val from = body.let("from", work.rowOf(end));
            Val to = body.let("to", work.rowOf(first));
            ledger.columns().forEach(column -> body.set(work.cell(to, column), work.cell(from, column)));
        }
        return routine;
    }
}
