package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.KeptBuffers;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.EntryPlan;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.FormBody;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Ledger;

/** Lowers one form of one kind of request: its checks, then room, its row of the ledger, its stores and the counters. */
final class Posting {
    private final WorkState work;
    private final WorkQueue queue;
    private final Ledger ledger;
    private final Batching batching;
    private final Room room;
    private final HeldWords held;
    private final History history;
    private final Signature signature;
    private final UnaryOperator<Val> refusal;
    private final Lists lists;
    private final Map<Expr, Val> known = new HashMap<>();
    private final Values values;
    private final Block body;
    private Pool.@Nullable Choice chosen;

    /** {@code refusal} makes what is returned for a status. */
    Posting(
            WorkState work,
            Batching batching,
            Room room,
            HeldWords held,
            History history,
            Signature signature,
            UnaryOperator<Val> refusal) {
        this.work = work;
        this.queue = work.queue();
        this.ledger = work.ledger();
        this.batching = batching;
        this.room = room;
        this.held = held;
        this.history = history;
        this.signature = signature;
        this.refusal = refusal;
        this.lists = new Lists(work.state(), signature);
        this.values = work.state().values(Values.Leaves.of(known).or(this::leaf).or(lists::leaf));
        this.body = signature.routine().body();
    }

    /** A lone buffer that a filter drops is handed to {@code asList}. */
    void lower(@Nullable Signature asList) {
        queue.entries().stream()
                .filter(entry -> entry.kind().name().equals(signature.kind().name()))
                .findFirst()
                .ifPresentOrElse(entry -> lower(entry, asList), () -> body.add(refuse("unsupported")));
    }

    private void lower(WorkQueue.Entry entry, @Nullable Signature asList) {
        FormBody form = FormBody.of(entry, signature.form()).rewrite(signature::unpack);
        EntryPlan plan = EntryPlan.of(queue, form);
        Expr guard = values.simplify(plan.guard());
        if (!Exprs.is(guard, 1)) {
            body.when(values.bool(Exprs.not(guard)), new Op.Return(handOver(Objects.requireNonNull(asList))));
        }
        if (plan.alwaysRefuses()) {
            body.add(refuse("invalid"));
            return;
        }
        signature.checkRanges(body, refuse("invalid"));
        signature.unpackDestinations(operandsRead(form), body);
        lists.loadBytes(form.body(), body);
        sumLengths(form);
        Val index = body.let("index", work.next());
        known.put(value(Property.INDEX), index);
        if (ledger.isTagged() && plan.decidesBy(value(Property.TAG), form)) {
            room.reserveExactly(body, Val.number(1), refusal);
            takeTag();
        }
        if (queue.ring().isPool()
                && (plan.decidesBy(value(Property.SLOT), form) || plan.decidesBy(value(Property.LINK), form))) {
            room.reserveExactly(body, Val.number(1), refusal);
            chooseSlot();
        }
        lists.filter(form.body(), values, body);
        checkSettings(plan.checks()).forEach(this::check);
        plan.extents().forEach(this::measure);
        Values checked = values.knowing(plan.ranges());
        Val span = values.number(checked.simplify(value(Property.SPAN)));
        Val after = body.let("after", index.plus(span));
        known.put(value(Property.NEXT), after);
        plan.lateChecks().forEach(this::check);
        reserve(plan, span);
        List<Op> row = Block.of(lines -> remember(checked, span, lines));
        List<Op> stores = stores(plan, checked);
        // Filling the row first leaves more registers for the stores. But a copy can fail, and a tag or slot must stay
        // free.
        boolean rowLast = signature.copies() && (ledger.isTagged() || ledger.returnsSlots());
        body.addAll(rowLast ? stores : row).addAll(rowLast ? row : stores);
        keepBuffers(checked, after);
        advance(plan, index);
        history.note(signature.kind(), after, operand -> checked.simplest(kept(operand)), body);
        body.set(work.next(), after).give(Val.status("ok"));
    }

    private Op refuse(String status) {
        return new Op.Return(refusal.apply(Val.status(status)));
    }

    private Val handOver(Signature asList) {
        List<Val> buffer = signature.payload();
        Val emptied = Service.CLEAR_SGES.give(Basic.SGES, work.state().container("one_buffer", Basic.SGES));
        Val list = Service.ADD_SGE.give(Basic.SGES, emptied, buffer.get(0), buffer.get(1), buffer.get(2));
        Stream<Val> operands = signature.routine().parameters().stream()
                .<Val>map(Routine.Parameter::variable)
                .filter(argument -> !buffer.contains(argument));
        return asList.routine().call(Stream.concat(operands, Stream.of(list)).toArray(Val[]::new));
    }

    private Set<String> operandsRead(FormBody form) {
        return Stream.of(ExprTree.parts(form.body()), ledger.operands().values().stream(), history.operands())
                .<Expr>flatMap(exprs -> exprs)
                .flatMap(expr -> expr instanceof Expr.Input input ? Stream.of(input.name()) : Stream.empty())
                .collect(Collectors.toSet());
    }

    private void sumLengths(FormBody form) {
        Stream.concat(
                        ExprTree.parts(form.body()),
                        ledger.operands().values().stream().map(this::kept).flatMap(ExprTree::parts))
                .filter(expr -> signature.form() == Form.LIST && expr instanceof Expr.PayloadLength)
                .findFirst()
                .ifPresent(total -> known.put(
                        total,
                        body.let(
                                "length",
                                Service.TOTAL_LENGTH.give(
                                        I64, signature.payload().getFirst()))));
    }

    private Expr value(Property property) {
        return Geometry.value(queue.ring(), property);
    }

    /** Where several checks read only the context, creation makes them, and leaves one test. Returns the others. */
    private List<EntryPlan.Check> checkSettings(List<EntryPlan.Check> checks) {
        List<EntryPlan.Check> settled =
                checks.stream().filter(EntryPlan.Check::isOfSettings).toList();
        if (settled.size() < 2) {
            return checks;
        }
        QueueState state = work.state();
        Val refuses = settled.stream()
                .map(check -> state.creating().knowing(check.ranges()).bool(Exprs.not(check.condition())))
                .reduce((all, one) -> all.with(Sign.EITHER, one))
                .orElseThrow();
        body.when(state.fixed(refuses, "refuses_" + signature.kind().name(), BOOL, () -> refuses), refuse("invalid"));
        return checks.stream().filter(check -> !settled.contains(check)).toList();
    }

    private void check(EntryPlan.Check check) {
        Values here = values.knowing(check.ranges());
        Consumer<Block> test = block -> block.when(here.bool(Exprs.not(check.condition())), refuse("invalid"));
        if (check.loop() == null) {
            test.accept(body);
        } else {
            lists.forEach(
                    check.loop().variable(), check.loop().items(), here, body, (index, each) -> test.accept(each));
        }
    }

    private void measure(EntryPlan.Extent extent) {
        String prefix = extent.ring().equals(queue.ring()) ? "" : extent.ring().name() + "_";
        Values here = values.knowing(extent.ranges());
        known.put(Geometry.value(extent.ring(), Property.SIZE), named(prefix + "size", extent.size(), here));
        known.put(Geometry.value(extent.ring(), Property.SPAN), named(prefix + "span", extent.span(), here));
    }

    private Val named(String name, Expr expr, Values here) {
        Val value = here.number(expr);
        if (value instanceof Val.Const || value instanceof Val.Var || value instanceof Val.Get) {
            return value;
        }
        Val local = body.let(name, value);
        known.put(expr, local);
        return local;
    }

    private void reserve(EntryPlan plan, Val span) {
        if (chosen == null) {
            room.reserve(body, values.number(value(Property.NEXT)), span, refusal);
            chooseSlot();
        }
        for (Ring side : countedSideRings(plan)) {
            room.reserveSide(body, side, values.number(value(Property.INDEX)), spanIn(side), refusal);
        }
        if (ledger.isTagged() && !known.containsKey(value(Property.TAG))) {
            takeTag();
        }
    }

    private List<Ring> countedSideRings(EntryPlan plan) {
        return queue.ring().isPool() ? List.of() : plan.sideRings();
    }

    private void chooseSlot() {
        Pool pool = room.pool();
        if (pool != null) {
            chosen = pool.choose(values.number(value(Property.INDEX)), body);
            known.put(value(Property.SLOT), chosen.slot());
        }
    }

    private Val spanIn(Ring ring) {
        return values.number(Geometry.value(ring, Property.SPAN));
    }

    private void takeTag() {
        known.put(value(Property.TAG), body.let("tag", work.freeTag(work.entries())));
    }

    /** What a completion will read as that operand of this request. */
    private Expr kept(Expr.Input operand) {
        return Ledger.has(signature.kind(), operand) ? specialize(operand.from(Expr.Source.OPERAND)) : Expr.FALSE;
    }

    private Expr specialize(Expr expr) {
        return ExprTree.rewrite(FormBody.specialize(expr, signature.kind(), signature.form()), signature::unpack);
    }

    private void remember(Values here, Val span, Block lines) {
        if (ledger.columns().isEmpty()) {
            return;
        }
        Map<String, Supplier<Val>> cells = new HashMap<>();
        ledger.operands()
                .forEach((name, operand) -> cells.put(Ledger.column(name), () -> here.simplest(kept(operand))));
        cells.put(Ledger.AFTER, () -> here.number(value(Property.NEXT)));
        cells.put(Ledger.SPAN, () -> span);
        cells.put(Ledger.ORDINAL, work::entries);
        cells.put(
                Ledger.REPORTED,
                () -> here.simplest(
                        specialize(Objects.requireNonNull(queue.flush()).when())));
        Val first = row(here);
        Val row = ledger.columns().size() == 1 || first instanceof Val.Var ? first : lines.let("row", first);
        for (String column : ledger.columns()) {
            lines.set(
                    work.cell(row, column),
                    Objects.requireNonNull(cells.get(column)).get());
        }
    }

    private Val row(Values here) {
        if (ledger.isTagged() || queue.ring().isPool()) {
            return here.number(value(ledger.isTagged() ? Property.TAG : Property.SLOT))
                    .asInt();
        }
        return work.rowOf(here.number(value(Property.INDEX)));
    }

    /** A payload that may be inline is only ever read by the device. */
    private void keepBuffers(Values here, Val after) {
        if (Form.of(signature.kind()).equals(List.of(Form.ONE_BUFFER, Form.LIST))) {
            KeptBuffers.of(work).ifPresent(kept -> kept.keep(row(here), after, signature.payload(), body));
        }
    }

    private List<Op> stores(EntryPlan plan, Values checked) {
        List<Op> stores = Block.of(block -> new Storing(work.state(), held, checked, lists, known).lower(plan, block));
        // The form with a list has loops, and gains nothing from being short.
        String name = "store_" + signature.kind().name() + (signature.form() == Form.INLINE ? "_inline" : "");
        return signature.form() == Form.LIST ? stores : List.of(new Op.Group(name, stores));
    }

    private void advance(EntryPlan plan, Val index) {
        if (chosen != null) {
            body.addAll(chosen.taking());
        }
        countedSideRings(plan)
                .forEach(side -> body.set(work.next(side), work.next(side).plus(spanIn(side))));
        if (ledger.countsEntries()) {
            body.set(work.entries(), work.entries().plus(1));
        }
        if (batching.notesLast()) {
            body.set(work.last(), index);
        }
        if (batching.notesLastSize()) {
            body.set(work.lastSize(), values.number(value(Property.SIZE)));
        }
    }

    private @Nullable Val leaf(Expr expr, Values here) {
        return switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.OPERAND -> signature.operand(input.name());
            case Expr.Follows follows -> history.follows(follows, here.number(value(Property.INDEX)));
            case Expr.Phase phase -> work.ring().phase(phase, here.number(value(Property.INDEX)));
            case Expr.RingValue value -> ringValue(value, here);
            default -> null;
        };
    }

    /** What is not in a local: a slot, or a value of a side ring. */
    private Val ringValue(Expr.RingValue value, Values here) {
        Ring ring = Geometry.ring(queue, value.ring());
        Expr index = Geometry.value(ring, Property.INDEX);
        return switch (value.property()) {
            case INDEX -> work.next(ring);
            case NEXT -> here.number(Exprs.add(index, Geometry.value(ring, Property.SPAN)));
            case SLOT, TAG -> work.state().ring(ring).slot(here.number(index));
            case LINK -> Objects.requireNonNull(Objects.requireNonNull(chosen).link());
            case SPAN, SIZE -> Val.number(0);
        };
    }
}
