package org.ringsmith.generator.lower.post;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.Words;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.Step;
import org.ringsmith.generator.plan.queue.Word;

/** Lowers the steps of a planned entry. */
final class Storing {
    private final QueueState state;
    private final HeldWords.Keeper held;
    private final Values values;
    private final @Nullable Lists lists;
    private final Map<Expr, Val> known;
    private final Map<Ring, Val> starts = new HashMap<>();

    /** {@code known} is where {@code values} looks up the routine's locals. A filler has no lists. */
    Storing(QueueState state, HeldWords.Keeper held, Values values, @Nullable Lists lists, Map<Expr, Val> known) {
        this.state = state;
        this.held = held;
        this.values = values;
        this.lists = lists;
        this.known = known;
    }

    void lower(EntryPlan plan, Block body) {
        for (EntryPlan.Extent extent : plan.extents()) {
            Ring ring = extent.ring();
            String name = ring.equals(state.queue().ring()) ? "start" : ring.name() + "_start";
            Val slot = values.number(Geometry.value(ring, Expr.Property.SLOT));
            starts.put(ring, body.let(name, state.ring(ring).offset(slot)));
        }
        lower(plan.steps(), body);
    }

    private void lower(List<Step> steps, Block body) {
        for (Step step : steps) {
            switch (step) {
                case Step.Run run -> run(run, body);
                case Step.Hold hold -> held.keep(hold, values.knowing(hold.ranges()), body);
                case Step.Branch branch -> branch(branch, body);
                case Step.Loop loop ->
                    lists().forEach(loop.variable(), loop.items(), values, body, (index, each) -> {
                        known.put(Step.Loop.POSITION, index);
                        lower(loop.body(), each);
                    });
                case Step.Copy(Ring ring, Expr offset, Items bytes, Ranges ranges) ->
                    body.add(lists().copy(bytes, values.knowing(ranges), memory(ring), position(ring, offset, ranges)));
                case Step.Clear(Ring ring, Expr offset, int byteSize, Expr padding, Ranges ranges) ->
                    body.add(new Op.Clear(
                            memory(ring),
                            position(ring, offset, ranges),
                            byteSize,
                            values.knowing(ranges).number(padding)));
                case Step.Zero zero -> zero(zero, body);
            }
        }
    }

    private Lists lists() {
        return Objects.requireNonNull(lists);
    }

    private void zero(Step.Zero zero, Block body) {
        Memory memory = memory(zero.ring());
        Val position = position(zero.ring(), zero.offset(), zero.ranges());
        Val length = values.knowing(zero.ranges()).number(zero.length());
        if (zero.mayWrap()) {
            Val at = body.let("at", position);
            Val before = body.let("before_end", length.asLong().with(Sign.MIN, new Val.Size(memory).minus(at)));
            body.add(new Op.Zero(memory, at, before)).add(new Op.Zero(memory, Val.number(0), length.minus(before)));
        } else {
            body.add(new Op.Zero(memory, position, length));
        }
    }

    private Memory memory(Ring ring) {
        return state.ring(ring).memory();
    }

    private void branch(Step.Branch branch, Block body) {
        Values here = values.knowing(branch.ranges());
        if (!branch.then().isEmpty()) {
            body.when(
                    here.bool(branch.condition()),
                    then -> lower(branch.then(), then),
                    rest -> lower(branch.otherwise(), rest));
        } else if (!branch.otherwise().isEmpty()) {
            body.when(here.bool(Exprs.not(branch.condition())), rest -> lower(branch.otherwise(), rest));
        }
    }

    private void run(Step.Run run, Block body) {
        Words words = new Words(state, values.knowing(run.ranges()));
        Map<Integer, Val> windows = new HashMap<>();
        for (Word word : run.words()) {
            Val at = windows.computeIfAbsent(word.byteOffset() / run.window() * run.window(), offset -> {
                Val position = position(run.ring(), Exprs.add(run.base(), Exprs.literal(offset)), run.ranges());
                return position instanceof Val.Var ? position : body.let("at", position);
            });
            words.store(body, Words.address(memory(run.ring()), at, run.window(), word), word);
        }
    }

    /** Where an offset from the entry's start lies in the ring. */
    private Val position(Ring ring, Expr offset, Ranges ranges) {
        Val start = Objects.requireNonNull(starts.get(ring));
        Expr simplified = known.containsKey(offset) ? offset : Simplifier.simplify(offset, ranges);
        if (Exprs.is(simplified, 0)) {
            return start;
        }
        Val sum = start.plus(values.knowing(ranges).number(simplified));
        boolean inFirstSlot = ring.maxSpan() == 1
                || Range.of(0, Geometry.leastSlot(ring) - 1L).contains(ranges.of(simplified));
        return inFirstSlot ? sum : state.ring(ring).wrapped(sum);
    }
}
