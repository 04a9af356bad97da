package org.ringsmith.generator.java.queue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.Step;
import org.ringsmith.generator.plan.queue.Word;

/** Prints the stores of a planned entry. */
final class StepPrinter {
    private final QueueClass owner;
    private final Body body;
    private final NameScope locals;
    private final ExprPrinter printer;
    private final Lists lists;
    private final Map<Expr, Code> known;
    private final Map<Ring, Code> starts = new HashMap<>();
    private int windows;

    /** {@code known} is where {@code printer} looks up the method's locals. */
    StepPrinter(
            QueueClass owner, Body body, NameScope locals, ExprPrinter printer, Lists lists, Map<Expr, Code> known) {
        this.owner = owner;
        this.body = body;
        this.locals = locals;
        this.printer = printer;
        this.lists = lists;
        this.known = known;
    }

    void print(EntryPlan plan) {
        for (EntryPlan.Extent extent : plan.extents()) {
            Ring ring = extent.ring();
            String name = ring.equals(owner.queue().ring()) ? "start" : JavaNames.memberName(ring.name() + "_start");
            Code slot = printer.number(Geometry.value(ring, Expr.Property.SLOT));
            starts.put(ring, body.local(locals.claim(name), owner.offset(ring, slot)));
        }
        print(plan.steps());
    }

    private void print(List<Step> steps) {
        for (Step step : steps) {
            switch (step) {
                case Step.Run run -> run(run);
                case Step.Hold hold -> new HeldWords(owner).keep(hold, printer.knowing(hold.ranges()), body);
                case Step.Branch branch -> branch(branch);
                case Step.Loop loop ->
                    lists.forEach(loop.variable(), loop.items(), printer, body, index -> {
                        known.put(Step.Loop.POSITION, index);
                        print(loop.body());
                    });
                case Step.Copy copy ->
                    body.line(
                            "$T.copy($L, $L, $L);",
                            Verbs.RINGS,
                            lists.bytes(copy.bytes(), printer.knowing(copy.ranges())),
                            owner.segment(copy.ring()),
                            position(copy.ring(), copy.offset(), copy.ranges()));
                case Step.Clear clear ->
                    body.line(
                            "$T.zero$L($L, $L);",
                            Verbs.RINGS,
                            clear.byteSize(),
                            owner.segment(clear.ring()),
                            position(clear.ring(), clear.offset(), clear.ranges()));
                case Step.Zero zero ->
                    body.line(
                            "$T.zero($L, $L, $L);",
                            Verbs.RINGS,
                            owner.segment(zero.ring()),
                            position(zero.ring(), zero.offset(), zero.ranges()),
                            printer.knowing(zero.ranges()).number(zero.length()));
            }
        }
    }

    private void branch(Step.Branch branch) {
        if (branch.then().isEmpty() && branch.otherwise().isEmpty()) {
            return;
        }
        boolean inverted = branch.then().isEmpty();
        Expr condition = inverted ? Exprs.not(branch.condition()) : branch.condition();
        body.open("if ($L)", printer.knowing(branch.ranges()).bool(condition));
        print(inverted ? branch.otherwise() : branch.then());
        if (!inverted && !branch.otherwise().isEmpty()) {
            body.otherwise();
            print(branch.otherwise());
        }
        body.close();
    }

    private void run(Step.Run run) {
        WordPrinter words = new WordPrinter(owner, printer.knowing(run.ranges()));
        Map<Integer, Code> windowStarts = new HashMap<>();
        for (Word word : run.words()) {
            Code at = windowStarts.computeIfAbsent(word.byteOffset() / run.window() * run.window(), offset -> {
                Code position = position(run.ring(), Exprs.add(run.base(), Exprs.literal(offset)), run.ranges());
                return position.equals(starts.get(run.ring()))
                        ? position
                        : body.local(locals.claim(++windows == 1 ? "at" : "at" + windows), position);
            });
            words.store(body, owner.segment(run.ring()), at, run.window(), word);
        }
    }

    /** Where an offset from the entry's start lies in the ring. */
    private Code position(Ring ring, Expr offset, Ranges ranges) {
        Code start = Objects.requireNonNull(starts.get(ring));
        Expr simplified = known.containsKey(offset) ? offset : Simplifier.simplify(offset, ranges);
        if (Exprs.is(simplified, 0)) {
            return start;
        }
        Code sum = start.operate("+", Binding.SUM, printer.knowing(ranges).number(simplified));
        boolean inFirstSlot = ring.maxSpan() == 1
                || Range.of(0, Geometry.leastSlot(ring) - 1L).contains(ranges.of(simplified));
        return inFirstSlot ? sum : Code.atom(Type.LONG, "$T.wrap($L, $L)", Verbs.RINGS, sum, owner.wrap(ring));
    }
}
