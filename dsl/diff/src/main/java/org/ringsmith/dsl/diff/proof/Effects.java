package org.ringsmith.dsl.diff.proof;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Codes;
import org.ringsmith.dsl.diff.question.Ending;
import org.ringsmith.dsl.diff.question.Facts;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.diff.question.Script;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;

/** All that one version of a part does, as formulas over its inputs. Rings and regions go by their old names. */
final class Effects {
    /**
     * A fact or a member of the result. {@code number} is 0 unless it is set.
     *
     * @param asNewCode for a field's code that is passed on as a number, the number that the new version has for that code
     */
    record Value(Term isSet, Term number, Term asNewCode) {}

    final Formulas formulas;
    final Map<String, Output> rings = new LinkedHashMap<>();
    final Output stores;
    final Map<String, Value> facts = new LinkedHashMap<>();
    final Map<String, Value> results = new HashMap<>();
    final Map<String, Term> spans = new HashMap<>();

    Term leavesRest;

    /** Whether the entry ends before its last slot does. */
    Term hasRest;

    /** Whether the rings are deep enough for the entry, or the other queues take the context. Those refusals are not compared. */
    Term isPossible;

    private final Inputs inputs;
    private final Terms terms;
    private final Tails tails;

    Effects(Inputs inputs, Tails tails) {
        this.inputs = inputs;
        this.tails = tails;
        formulas = new Formulas(inputs, tails);
        terms = formulas.terms;
        stores = new Output(terms);
        leavesRest = terms.no();
        hasRest = terms.no();
        isPossible = terms.yes();
    }

    /** Takes for granted what the question does. It comes first, since it makes divisions by a ring's sizes cheap. */
    void assumePremises() {
        Question question = inputs.question;
        for (Context.Value value : inputs.queue().context().values()) {
            formulas.value(new Expr.Named(
                    Expr.Source.CONTEXT, value.name(), value.type().range()));
        }
        question.premises(inputs.isNew).forEach(premise -> formulas.assume(formulas.holds(premise)));
        if (question.part().stage() != Part.Stage.CREATION) {
            for (Ring ring : inputs.queue().rings()) {
                if (!ring.anyDepth()) {
                    takeAsPowerOfTwo(formulas.value(ring.depth()));
                }
                if (!ring.hasOddSlots()) {
                    takeAsPowerOfTwo(formulas.value(ring.slotSize()));
                }
            }
        }
    }

    private void takeAsPowerOfTwo(Term size) {
        terms.takeAsPowerOfTwo(size.max(terms.yes()));
    }

    void run(Script script) {
        script.rules().forEach(rule -> formulas.require(formulas.holds(rule.condition())));
        Part.Stage stage = inputs.question.part().stage();
        if (stage == Part.Stage.CREATION) {
            formulas.refusalOf(
                    terms.yes(),
                    () -> inputs.question
                            .existence(inputs.isNew)
                            .forEach(rule -> isPossible = isPossible.and(formulas.holds(rule))));
        }
        if (stage == Part.Stage.ENTRY) {
            post(script.entry());
        } else {
            execute(script.body(), stores);
        }
        script.facts().forEach(fact -> note(fact.name(), formulas.value(fact.value())));
    }

    /** Fields may hold the entry's size, so it is first run to find that. What reads the size appends nothing. */
    void post(List<EntryStmt> body) {
        Queue queue = inputs.queue();
        Effects draft = new Effects(inputs, tails);
        draft.measure(body, draft.ring(queue.ring().name()));
        queue.rings().forEach(ring -> formulas.sizes.put(ring.name(), draft.ring(ring.name()).size));
        queue.rings().forEach(ring -> ring(ring.name()));
        execute(body, ring(queue.ring().name()));
        for (Ring ring : queue.rings()) {
            Term span = formulas.span(ring);
            spans.put(oldName(ring.name()), span);
            formulas.require(span.atMost(terms.of(ring.maxSpan())));
            isPossible = isPossible.and(span.atMost(formulas.value(ring.depth())));
        }
        // The entry's position is that after its fillers.
        Expr fillers = queue.ring()
                .fillers(
                        new Expr.RingValue(queue.ring().name(), Expr.Property.INDEX),
                        new Expr.RingValue(queue.ring().name(), Expr.Property.SPAN));
        isPossible = isPossible.and(formulas.value(fillers).is(0));
        Term size = formulas.size(queue.ring());
        hasRest = size.is(0)
                .or(size.modulo(formulas.value(queue.ring().slotSize())).isNotZero());
    }

    private void measure(List<EntryStmt> body, Output main) {
        inputs.queue().rings().forEach(ring -> formulas.sizes.put(ring.name(), terms.no()));
        formulas.refusalOf(terms.no(), () -> execute(body, main));
    }

    private Output ring(String name) {
        return rings.computeIfAbsent(oldName(name), any -> new Output(terms));
    }

    private String oldName(String ring) {
        return inputs.oldName(inputs.question.queue().rings, ring);
    }

    private void execute(List<? extends Stmt> body, Output out) {
        body.forEach(stmt -> formulas.onlyIf(valueOf(facts, Facts.SKIP).isSet().not(), () -> execute(stmt, out)));
    }

    private void execute(Stmt stmt, Output out) {
        Term reached = formulas.reached;
        switch (stmt) {
            case Stmt.If<?> branch -> {
                Term holds = formulas.holds(branch.condition());
                formulas.onlyIf(holds, () -> execute(branch.then(), out));
                formulas.onlyIf(holds.not(), () -> execute(branch.otherwise(), out));
            }
            case Stmt.Require require -> formulas.require(formulas.holds(require.condition()));
            case EntryStmt.Write write ->
                out.write(
                        reached,
                        shapeOf(write.layout()),
                        written(write.layout(), write.assignments()),
                        0,
                        write.layout().byteSize());
            case EntryStmt.Copy copy -> {
                forEach(
                        copy.bytes(),
                        out,
                        (head, to) -> to.writeByte(
                                formulas.reached, formulas.lists.member(head.item(), "", Range.unsigned(8))));
                if (copy.size() != 0) {
                    out.pad(
                            reached,
                            terms.of(copy.size())
                                    .minus(formulas.lists.count(copy.bytes()))
                                    .max(terms.no()));
                }
                align(copy.align(), out);
            }
            case EntryStmt.Align align -> align(align.bytes(), out);
            case EntryStmt.Advance advance ->
                note(Facts.next(inputs, advance.counter()), formulas.value(advance.value()));
            case EntryStmt.For loop ->
                forEach(
                        loop.items(),
                        out,
                        (head, to) -> formulas.lists.visit(loop.variable(), head, () -> execute(loop.body(), to)));
            case PublishStmt.Read read ->
                mention(List.of("a read of", inputs.oldName(read.load().region())), terms.no());
            case CompletionStmt.Skip skip -> note(Facts.SKIP, terms.yes());
            case EntryStmt.Into into -> execute(into.body(), ring(into.ring()));
            case EntryStmt.LeaveRest leave -> leavesRest = leavesRest.or(reached);
            case PublishStmt.Store store -> store(store);
            case PublishStmt.CopyFirst copy -> copyEntry(copy.region(), terms.of(copy.byteSize()));
            case PublishStmt.CopyEntry copy -> {
                Ring ring = inputs.queue().ring();
                copyEntry(copy.region(), formulas.span(ring).times(formulas.value(ring.slotSize())));
            }
            case CompletionStmt.Ends ends -> end(new Ending(ends, inputs.ended(ends.queue())));
            case CompletionStmt.SetTail tail -> note("tail", formulas.value(tail.slot()));
            case CompletionStmt.Deliver deliver ->
                Facts.of(deliver).forEach(fact -> note(fact.name(), formulas.value(fact.value())));
            case CompletionStmt.SetResult result -> setResult(result);
        }
    }

    private void align(int bytes, Output out) {
        Term align = terms.of(bytes);
        out.pad(formulas.reached, align.minus(out.size.modulo(align)).modulo(align));
    }

    private void forEach(Items items, Output out, BiConsumer<Lists.Head, Output> body) {
        Lists.Listed list = formulas.lists.of(items);
        list.heads().forEach(head -> formulas.onlyIf(head.isIn(), () -> body.accept(head, out)));
        Tails.Window tail = list.tail();
        if (!tail.count().isFalse()) {
            Output each = new Output(terms);
            Term refusal = formulas.lists.forSample(
                    tail, 0, tail.hasSample(), () -> body.accept(list.sampleOf(items.root()), each));
            out.repeat(formulas.reached, tail, tail.hasSample().and(refusal.not()), each);
        }
    }

    /** Another rule reports a layout whose size has changed. */
    private Object shapeOf(Layout layout) {
        Question question = inputs.question;
        return List.of(
                inputs.oldName(question.device().layouts, layout.name()),
                question.view().isLiteral() ? layout.byteSize() : 0);
    }

    private Written written(Layout layout, List<Stmt.Assignment> assignments) {
        Map<String, Written.Value> fields = new LinkedHashMap<>();
        for (Stmt.Assignment assignment : assignments) {
            Term isSet = formulas.holds(assignment.guard());
            Term number = isSet.choose(formulas.valueIf(isSet, () -> formulas.value(assignment.value())), terms.no());
            fields.put(assignment.field().path(), new Written.Value(assignment.field(), isSet, number));
        }
        return new Written(terms, layout, fields);
    }

    private void store(PublishStmt.Store store) {
        Layout layout = store.region().layout();
        String region = inputs.oldName(store.region());
        List<Object> place = List.of(region, store.byteOffset(), store.byteSize());
        stores.mark(formulas.reached, place, terms.no());
        stores.write(
                formulas.reached,
                List.of(store.byteSize() == layout.byteSize() ? region : place, shapeOf(layout)),
                written(layout, store.assignments()),
                store.byteOffset(),
                store.byteOffset() + store.byteSize());
    }

    private void copyEntry(Region region, Term size) {
        mention(List.of("the entry to", inputs.oldName(region)), size);
    }

    /** Something among the stores whose bytes are not the description's to choose. */
    private void mention(Object shape, Term size) {
        stores.mark(formulas.reached, shape, size);
        stores.copy(formulas.reached, shape, size);
    }

    private void end(Ending ending) {
        Formulas old = new Formulas(new Inputs(inputs.question, inputs.unknowns, false), tails);
        old.end(ending.queue());
        ending.premises(false).forEach(premise -> formulas.assume(old.holds(premise)));
        if (!ending.queue().before.ring().anyDepth()) {
            takeAsPowerOfTwo(old.value(ending.depth()));
        }
        Term key = formulas.value(ending.ends().key());
        Expr ownKey = ending.key();
        if (ownKey != null && !inputs.isNew) {
            formulas.assume(key.within(((Expr.Input) ownKey).range()).implies(key.is(old.value(ownKey))));
        }
        formulas.end(ending.queue());
        if (inputs.isNew) {
            ending.premises(true).forEach(premise -> formulas.assume(formulas.holds(premise)));
        }
        Term position = formulas.value(ending.ends().position());
        note(Facts.ENDS, formulas.value(ending.how(inputs.isNew)));
        note(Facts.KEY, key);
        note(Facts.POSITION, ending.namesSlot() ? slotOf(position, old.value(ending.depth())) : position);
    }

    private Term slotOf(Term position, Term depth) {
        Term below = terms.no().minus(position).modulo(depth);
        return position.below(terms.no()).choose(depth.minus(below).modulo(depth), position.modulo(depth));
    }

    private void note(String fact, Term number) {
        set(facts, fact, number, number);
    }

    private void setResult(CompletionStmt.SetResult result) {
        Term number = formulas.value(result.value());
        DeviceMatch device = inputs.question.device();
        Enumeration old = !inputs.isNew && result.value() instanceof Expr.Read(Field field) ? field.type() : null;
        Enumeration now = old == null
                ? null
                : device.enums.ofOld(old.name()).map(Pairing.Pair::after).orElse(null);
        formulas.results.put(
                result.member(),
                set(results, result.member(), number, new Codes(terms, device).translate(number, old, now))
                        .number());
    }

    private Value set(Map<String, Value> values, String name, Term number, Term asNewCode) {
        Term reached = formulas.reached;
        Value before = valueOf(values, name);
        Value after = new Value(
                before.isSet().or(reached),
                reached.choose(number, before.number()),
                reached.choose(asNewCode, before.asNewCode()));
        values.put(name, after);
        return after;
    }

    Value valueOf(Map<String, Value> values, String name) {
        return values.getOrDefault(name, new Value(terms.no(), terms.no(), terms.no()));
    }
}
