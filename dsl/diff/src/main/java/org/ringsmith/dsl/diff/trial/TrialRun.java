package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.diff.question.Ending;
import org.ringsmith.dsl.diff.question.Facts;
import org.ringsmith.dsl.diff.question.Script;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.CreationRule;
import org.ringsmith.dsl.run.Interpreter;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** Runs one version of a part on an example. */
final class TrialRun extends Interpreter<TrialValues> {
    private final Queue queue;
    private final Outcome outcome = new Outcome();
    private Span place = Span.NONE;

    TrialRun(TrialValues values) {
        super(values);
        queue = values.queue();
    }

    Outcome run(Script script, boolean posts) {
        try {
            for (CreationRule rule : script.rules()) {
                place = rule.source();
                values.readings.clear();
                if (!values.holds(rule.condition())) {
                    throw new Refused(rule.failure());
                }
            }
            if (posts) {
                post(script.entry());
                noteExtent();
            } else {
                execute(script.body());
            }
            if (hasSkipped()) {
                note(Facts.SKIP, Expr.TRUE);
            }
            script.facts().forEach(fact -> note(fact.name(), fact.value()));
        } catch (Refused refused) {
            outcome.refusal = rule(refused.reason());
        }
        return outcome;
    }

    private void noteExtent() {
        queue.rings().forEach(ring -> outcome.spans.put(values.oldName(ring.name()), values.span(ring)));
        Ring ring = queue.ring();
        outcome.hasRest = values.size(ring).compareTo(values.span(ring).multiply(values.value(ring.slotSize()))) < 0;
    }

    private Outcome.Rule rule(String text) {
        return new Outcome.Rule(text, new LinkedHashSet<>(values.readings), place);
    }

    @Override
    protected void visit(Stmt stmt, Runnable work) {
        place = queue instanceof WorkQueue posting ? posting.sites().of(stmt) : Span.NONE;
        values.readings.clear();
        work.run();
    }

    @Override
    protected Refused tooLong(Ring ring) {
        place = ring.origin().name();
        values.readings.clear();
        return super.tooLong(ring);
    }

    @Override
    protected boolean decide(Expr condition) {
        boolean holds = values.holds(condition);
        outcome.rules.add(rule(Wording.ofBranch(condition)));
        return holds;
    }

    @Override
    protected List<Valuation.Item> items(Items items) {
        List<Valuation.Item> list = values.items(items);
        outcome.rules.add(rule(ExprText.of(items)));
        return list;
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        Layout layout = write.layout();
        outcome.appended.add(
                encode(values.oldName(ring), 0, layout.byteSize(), layout, write.assignments(), layout.name()));
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        String target = values.oldName(ring);
        byte[] bytes = values.bytes(items(copy.bytes()));
        append(target, bytes, " of " + copy.bytes().root().path());
        append(target, new byte[Math.max(copy.size() - bytes.length, 0)], " of padding");
        align(new EntryStmt.Align(copy.align()), ring);
    }

    @Override
    protected void align(EntryStmt.Align align, String ring) {
        String target = values.oldName(ring);
        append(target, new byte[Math.floorMod(-outcome.size(target), align.bytes())], " of padding");
    }

    @Override
    protected void advance(EntryStmt.Advance advance) {
        note(Facts.next(values.inputs, advance.counter()), advance.value());
    }

    @Override
    protected void read(PublishStmt.Read read) {
        Region region = read.load().region();
        outcome.stored.add(new Outcome.Write(
                values.inputs.oldName(region), -1, 0, null, Map.of(), new BitSet(), "a read of " + region.name()));
    }

    private void append(String ring, byte[] bytes, String what) {
        if (bytes.length > 0) {
            outcome.appended.add(new Outcome.Write(
                    ring,
                    0,
                    bytes.length,
                    null,
                    Map.of(),
                    BitSet.valueOf(bytes),
                    FieldText.bytes(bytes.length) + what));
        }
    }

    @Override
    protected void leaveRest() {
        outcome.leavesRest = true;
    }

    @Override
    protected void store(PublishStmt.Store store) {
        Region region = store.region();
        String part =
                store.byteSize() == region.layout().byteSize() ? "" : " at " + FieldText.offset(store.byteOffset());
        outcome.stored.add(encode(
                values.inputs.oldName(region),
                store.byteOffset(),
                store.byteSize(),
                region.layout(),
                store.assignments(),
                region.name() + part));
    }

    @Override
    protected void copyFirst(PublishStmt.CopyFirst copy) {
        String text = FieldText.bytes(copy.byteSize()) + " of the entry to "
                + copy.region().name();
        // No store of a layout starts at -1, so none is taken for the same.
        outcome.stored.add(new Outcome.Write(
                values.inputs.oldName(copy.region()), -1, copy.byteSize(), null, Map.of(), new BitSet(), text));
    }

    @Override
    protected void copyEntry(PublishStmt.CopyEntry copy) {
        Ring ring = queue.ring();
        copyFirst(new PublishStmt.CopyFirst(
                values.span(ring).multiply(values.value(ring.slotSize())).intValue(), copy.region()));
    }

    @Override
    protected void ends(CompletionStmt.Ends ends) {
        Ending ending = new Ending(ends, values.inputs.ended(ends.queue()));
        note(Facts.ENDS, ending.how(values.inputs.isNew));
        note(Facts.KEY, ends.key());
        values.ended = ending.queue();
        Outcome.Value position = evaluate(ends.position());
        BigInteger number =
                ending.namesSlot() ? position.number().mod(values.asOld().value(ending.depth())) : position.number();
        outcome.facts.put(Facts.POSITION, new Outcome.Value(number, position.expr(), position.inputs(), place));
    }

    @Override
    protected void deliver(CompletionStmt.Deliver deliver) {
        Facts.of(deliver).forEach(fact -> note(fact.name(), fact.value()));
    }

    @Override
    protected void setTail(CompletionStmt.SetTail tail) {
        note("tail", tail.slot());
    }

    @Override
    protected void setResult(CompletionStmt.SetResult result) {
        Outcome.Value value = evaluate(result.value());
        values.results.put(result.member(), value.number());
        outcome.results.put(result.member(), value);
    }

    private void note(String fact, Expr expr) {
        outcome.facts.put(fact, evaluate(expr));
    }

    private Outcome.Write encode(
            String target, int start, int size, Layout layout, List<Stmt.Assignment> assignments, String text) {
        Map<String, Outcome.Assigned> fields = new LinkedHashMap<>();
        byte[] bytes = new byte[layout.byteSize()];
        for (Stmt.Assignment assignment : assignments) {
            if (isChosen(assignment)) {
                place = queue instanceof WorkQueue posting ? posting.sites().of(assignment, values::holds) : Span.NONE;
                Outcome.Value value = evaluate(assignment.value());
                assignment.field().store(bytes, value.number());
                fields.put(assignment.field().path(), new Outcome.Assigned(assignment.field(), value));
            }
        }
        return new Outcome.Write(target, start, size, layout, fields, BitSet.valueOf(bytes), text);
    }

    private Outcome.Value evaluate(Expr expr) {
        values.readings.clear();
        BigInteger number = values.value(expr);
        return new Outcome.Value(number, expr, new LinkedHashSet<>(values.readings), place);
    }
}
