package org.ringsmith.dsl.resolve.queue.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.scope.Inquiry;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * The point that lowering has reached.
 *
 * @param steps where the steps go
 * @param guard the conditions of the expression or the write that this point lies in
 * @param live false where this kind or generation never gets; names and types are checked there all the same
 * @param ended the queues that an earlier {@code ends} may have named
 * @param ring the ring that writes append to
 * @param before what the entry has appended to its first ring ahead of these steps
 * @param contextOnly whether this is inside a context's {@code let}, which sees nothing of the queue
 */
public record Env(
        BodyDraft body,
        List<DraftStep> steps,
        Map<String, Binding> locals,
        Expr guard,
        boolean live,
        List<QueueParts> ended,
        String ring,
        Supplier<Expr> before,
        boolean contextOnly) {

    /** What a local name stands for. */
    public sealed interface Binding {
        Origin origin();
    }

    public record Bound(Value value, Origin origin) implements Binding {}

    /** A let is lowered afresh at each use, where the expected type and the conditions are known. */
    record Let(LetStmt declaration, Map<String, Binding> locals) implements Binding {
        @Override
        public Origin origin() {
            return Syntax.origin(declaration);
        }
    }

    /** The point before the body's first statement. */
    public static Env start(BodyDraft body) {
        String ring = body.queue == null || body.queue.rings.isEmpty()
                ? ""
                : body.queue.ring().name();
        return new Env(body, body.steps, Map.of(), Expr.TRUE, true, List.of(), ring, () -> Exprs.literal(0), false);
    }

    public Reporter reporter() {
        return body.reporter;
    }

    Scope scope() {
        return body.reporter.scope();
    }

    public Inquiry inquiry() {
        return scope().inquiry();
    }

    Place place() {
        return body.place;
    }

    @Nullable
    QueueParts queue() {
        return contextOnly ? null : body.queue;
    }

    public Span span(EObject node) {
        return body.reporter.span(node);
    }

    public Env bind(String name, Binding binding) {
        Map<String, Binding> more = new HashMap<>(locals);
        more.put(name, binding);
        return withLocals(more);
    }

    public Env withLocals(Map<String, Binding> names) {
        return new Env(body, steps, names, guard, live, ended, ring, before, contextOnly);
    }

    Env inContext() {
        return new Env(body, steps, Map.of(), guard, live, ended, ring, before, true);
    }

    /** Where the condition holds too, within one expression or write. */
    Env when(Expr condition) {
        Expr both = Exprs.and(guard, condition);
        return new Env(body, steps, locals, both, live && !Exprs.is(condition, 0), ended, ring, before, contextOnly);
    }

    Env dead() {
        return new Env(body, steps, locals, guard, false, ended, ring, before, contextOnly);
    }

    Env collectingIn(List<DraftStep> others) {
        return new Env(body, others, locals, guard, live, ended, ring, this::appended, contextOnly);
    }

    /** Where so many more bytes come before the steps. */
    Env after(Expr bytes) {
        return new Env(
                body, steps, locals, guard, live, ended, ring, () -> Exprs.add(before.get(), bytes), contextOnly);
    }

    /** The bytes that the entry has appended to its first ring so far. */
    Expr appended() {
        return DraftStep.sizeAfter(
                before.get(), steps, Objects.requireNonNull(body.queue).ring().name());
    }

    public Env withEnded(List<QueueParts> queues) {
        return new Env(body, steps, locals, guard, live, queues, ring, before, contextOnly);
    }

    Env appendingTo(String other) {
        return new Env(body, steps, locals, guard, live, ended, other, before, contextOnly);
    }

    void add(DraftStep step) {
        if (live) {
            steps.add(step);
            if (step instanceof DraftStep.Emit emit && body.queue != null) {
                body.queue.sites.add(emit.stmt(), span(emit.node()));
            }
        }
    }

    void emit(Stmt stmt, EObject node) {
        add(new DraftStep.Emit(stmt, node, ring, Map.of()));
    }

    /** Refuses unless the condition holds wherever the guard does. */
    public void require(Expr condition, EObject node) {
        Expr whole = Exprs.or(Exprs.not(guard), condition);
        if (!Exprs.is(whole, 1)) {
            emit(new Stmt.Require(whole), node);
        }
    }

    /** Says whether a refusal may stand here, and reports it if not. */
    boolean mayRefuse(Span span, String what) {
        if (!place().canRefuse()) {
            reporter()
                    .report(
                            QueueCode.CANNOT_REFUSE,
                            span,
                            what + " can refuse, but nothing can be refused in " + place(),
                            "only an entry can refuse; bound the value by its type or by a 'require' in the context");
        }
        return place().canRefuse();
    }

    /** Asks for a proof. What the declared ranges prove is settled at once. */
    void demand(Function<Facts, Optional<Finding>> test) {
        demand(false, test);
    }

    /** For what cannot even be computed before a later {@code require} has refused. */
    void demandInOrder(Function<Facts, Optional<Finding>> test) {
        demand(true, test);
    }

    private void demand(boolean inOrder, Function<Facts, Optional<Finding>> test) {
        if (live && test.apply(body.facts).isPresent()) {
            add(new DraftStep.Demand(guard, inOrder, test));
        }
    }

    /** Reports what is a fault only where this kind of request gets. */
    void hold(Finding finding) {
        if (live) {
            body.held.add(finding);
        }
    }

    public void markGap() {
        body.hasGaps |= live;
    }

    public Value fail(Code code, EObject node, String message) {
        return fail(code, node, message, "");
    }

    public Value fail(Code code, EObject node, String message, String help) {
        reporter().report(code, span(node), message, help);
        markGap();
        return new Value.Broken();
    }

    Value misplaced(EObject node, String what) {
        return fail(CoreCode.MISPLACED, node, what + " cannot be used in " + place());
    }
}
