package org.ringsmith.dsl.run;

import java.util.List;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;

/**
 * Decides which of a queue's statements run, how often and in which order. A subclass says what becomes of each, and
 * the run ends with {@link Refused} when something refuses.
 */
public abstract class Interpreter<V extends Valuation> {
    protected final V values;
    private boolean skipped;

    protected Interpreter(V values) {
        this.values = values;
    }

    protected void require(Stmt.Require require) {
        Expr condition = require.condition();
        if (!values.holds(condition)) {
            throw new Refused(
                    Exprs.is(condition, 0)
                            ? "this case is marked invalid"
                            : "it requires " + ExprText.of(ExprTree.rewrite(condition, Interpreter::plain)));
        }
    }

    /** The kind of request turns {@code has(x) == flag} into {@code 1 == flag}, which nobody wrote. */
    private static Expr plain(Expr part) {
        if (part instanceof Expr.Binary(Expr.Operator operator, Expr.Literal known, Expr.Named flag)
                && (operator == Expr.Operator.EQUAL || operator == Expr.Operator.NOT_EQUAL)
                && flag.range().equals(Range.BIT)
                && Range.BIT.contains(known.value())) {
            return Exprs.is(known, 1) == (operator == Expr.Operator.EQUAL) ? flag : Exprs.not(flag);
        }
        return part;
    }

    protected abstract void write(EntryStmt.Write write, String ring);

    protected abstract void copy(EntryStmt.Copy copy, String ring);

    protected abstract void align(EntryStmt.Align align, String ring);

    protected abstract void leaveRest();

    protected void advance(EntryStmt.Advance advance) {
        values.advance(advance);
    }

    protected void read(PublishStmt.Read read) {}

    /** Whether the last body that was run has skipped its completion. */
    public final boolean hasSkipped() {
        return skipped;
    }

    protected abstract void store(PublishStmt.Store store);

    protected abstract void copyFirst(PublishStmt.CopyFirst copy);

    protected abstract void copyEntry(PublishStmt.CopyEntry copy);

    protected void deliver(CompletionStmt.Deliver deliver) {}

    protected void ends(CompletionStmt.Ends ends) {}

    protected void setTail(CompletionStmt.SetTail tail) {}

    protected void setResult(CompletionStmt.SetResult result) {}

    /** The refusal of an entry that takes more than {@code max_span} slots. */
    protected Refused tooLong(Ring ring) {
        return new Refused(takes(ring) + ", and max_span is " + ring.maxSpan());
    }

    protected final String takes(Ring ring) {
        long span = values.span(ring).longValue();
        return "the entry takes %s %s of %s".formatted(span, span == 1 ? "slot" : "slots", ring.name());
    }

    /** Does one statement, with all that it holds, by running {@code work}. One may be visited to measure it, too. */
    protected void visit(Stmt stmt, Runnable work) {
        work.run();
    }

    /** Says whether a branch's condition holds. */
    protected boolean decide(Expr condition) {
        return values.holds(condition);
    }

    /** The items that a loop or a copy goes through. */
    protected List<Valuation.Item> items(Items items) {
        return values.items(items);
    }

    /** Runs a work queue's entry. Fields may hold its size, so that is found first. */
    public void post(List<EntryStmt> body) {
        List<Ring> rings = values.queue().rings();
        rings.forEach(ring -> values.sizes.put(ring.name(), 0L));
        measure(body, values.queue().ring().name());
        execute(body);
        for (Ring ring : rings) {
            if (values.span(ring).longValue() > ring.maxSpan()) {
                throw tooLong(ring);
            }
        }
    }

    private void measure(List<EntryStmt> body, String ring) {
        body.forEach(stmt -> visit(stmt, () -> measure(stmt, ring)));
    }

    private void measure(EntryStmt stmt, String ring) {
        switch (stmt) {
            // A branch that reads the size appends nothing, as the checks have proved.
            case EntryStmt.If branch -> {
                if (!readsSize(branch.condition())) {
                    measure(decide(branch.condition()) ? branch.then() : branch.otherwise(), ring);
                }
            }
            case Stmt.Require require -> {
                if (!readsSize(require.condition())) {
                    require(require);
                }
            }
            case EntryStmt.Write write ->
                values.sizes.merge(ring, (long) write.layout().byteSize(), Long::sum);
            case EntryStmt.Copy copy ->
                grow(ring, Math.max(copy.size(), values.items(copy.bytes()).size()), copy.align());
            case EntryStmt.Align align -> grow(ring, 0, align.bytes());
            case EntryStmt.Advance advance -> {}
            case EntryStmt.For loop ->
                values.forEach(loop.variable(), values.items(loop.items()), item -> measure(loop.body(), ring));
            case EntryStmt.Into into -> measure(into.body(), into.ring());
            case EntryStmt.LeaveRest leave -> {}
        }
    }

    private void grow(String ring, long bytes, int align) {
        values.sizes.put(ring, Math.ceilDiv(values.sizes.getOrDefault(ring, 0L) + bytes, align) * align);
    }

    private static boolean readsSize(Expr condition) {
        return ExprTree.contains(
                condition,
                part -> part instanceof Expr.RingValue value
                        && switch (value.property()) {
                            case SIZE, SPAN, NEXT -> true;
                            case INDEX, SLOT, TAG, LINK -> false;
                        });
    }

    public final void execute(List<? extends Stmt> body) {
        skipped = false;
        execute(body, values.queue().ring().name());
    }

    private void execute(List<? extends Stmt> body, String ring) {
        for (Stmt stmt : body) {
            if (!skipped) {
                visit(stmt, () -> execute(stmt, ring));
            }
        }
    }

    private void execute(Stmt stmt, String ring) {
        switch (stmt) {
            case Stmt.If<?> branch -> execute(decide(branch.condition()) ? branch.then() : branch.otherwise(), ring);
            case Stmt.Require require -> require(require);
            case EntryStmt.Write write -> write(write, ring);
            case EntryStmt.Copy copy -> copy(copy, ring);
            case EntryStmt.For loop ->
                values.forEach(loop.variable(), items(loop.items()), item -> execute(loop.body(), ring));
            case EntryStmt.Into into -> execute(into.body(), into.ring());
            case EntryStmt.Align align -> align(align, ring);
            case EntryStmt.Advance advance -> advance(advance);
            case EntryStmt.LeaveRest leave -> leaveRest();
            case PublishStmt.Read read -> read(read);
            case CompletionStmt.Skip skip -> skipped = true;
            case PublishStmt.Store store -> store(store);
            case PublishStmt.CopyFirst copy -> copyFirst(copy);
            case PublishStmt.CopyEntry copy -> copyEntry(copy);
            case CompletionStmt.Deliver deliver -> deliver(deliver);
            case CompletionStmt.Ends ends -> ends(ends);
            case CompletionStmt.SetTail tail -> setTail(tail);
            case CompletionStmt.SetResult result -> setResult(result);
        }
    }

    /** Whether a write takes the alternative of a union that this assignment belongs to, if it belongs to one. */
    protected final boolean isChosen(Stmt.Assignment assignment) {
        return Exprs.is(assignment.guard(), 1) || values.holds(assignment.guard());
    }
}
