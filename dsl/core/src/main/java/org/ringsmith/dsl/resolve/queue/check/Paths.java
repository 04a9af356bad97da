package org.ringsmith.dsl.resolve.queue.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Budget;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;

/** Follows each way through a body that is not refused, and proves the demands on it. */
public final class Paths {
    /**
     * One way through.
     *
     * @param facts what its branches and all its requires say, wherever they stand
     * @param steps those that it passes; a loop counts as one
     */
    public record Path(Facts facts, List<DraftStep> steps) {
        /** The conditions that lead here, for a message; empty if there are none. */
        String describe() {
            String text = steps.stream()
                    .filter(DraftStep.Taken.class::isInstance)
                    .map(step -> ExprText.of(((DraftStep.Taken) step).condition()))
                    .collect(Collectors.joining(", "));
            return text.length() > 160 ? "..." + text.substring(text.length() - 157) : text;
        }
    }

    private record Trail(DraftStep step, @Nullable Trail before) {}

    private record Todo(
            List<DraftStep> steps, int next, @Nullable Todo after) {}

    private record State(
            Facts facts, @Nullable Trail trail, @Nullable Todo todo) {}

    private final BodyDraft body;
    private final EObject node;
    private final Deque<State> open = new ArrayDeque<>();
    private final Set<DraftStep> failed = Collections.newSetFromMap(new IdentityHashMap<>());

    private Paths(BodyDraft body, EObject node) {
        this.body = body;
        this.node = node;
    }

    /** Proves the demands and reports, where nothing else needs the paths. */
    public static void finish(BodyDraft body, EObject node) {
        walk(body, node, path -> {});
        body.release();
    }

    /** Hands each path to the visitor, and says whether there is any. */
    public static boolean walk(BodyDraft body, EObject node, Consumer<Path> visitor) {
        Paths paths = new Paths(body, node);
        paths.open.push(new State(body.facts, null, new Todo(body.steps, 0, null)));
        int count = 0;
        while (!paths.open.isEmpty()) {
            Path path = paths.follow(paths.open.pop());
            if (!path.facts().isPossible() || contradictsItself(path)) {
                paths.proveDivisions(path);
                continue;
            }
            if (++count > Budget.MAX_PATHS) {
                throw body.reporter
                        .budget()
                        .exceeded(node, "more than " + Budget.MAX_PATHS + " paths lead through this");
            }
            body.reporter.budget().spend(path.steps().size(), node);
            if (!body.lacksFacts) {
                paths.prove(path);
            }
            visitor.accept(path);
        }
        return count > 0;
    }

    /** That one of two things holds teaches nothing at first, but later branches may rule out both. */
    private static boolean contradictsItself(Path path) {
        return path.steps().stream()
                .anyMatch(step -> step instanceof DraftStep.Taken taken
                        && taken.branch().condition() instanceof Expr.Binary test
                        && test.operator() == (taken.then() ? Expr.Operator.OR : Expr.Operator.AND)
                        && path.facts().isFalse(taken.condition()));
    }

    /** Goes on to the end, or to a refusal; the other sides of branches are left for later. */
    private Path follow(State state) {
        Facts facts = state.facts();
        Trail trail = state.trail();
        Todo todo = state.todo();
        while (todo != null && facts.isPossible()) {
            if (todo.next() == todo.steps().size()) {
                todo = todo.after();
                continue;
            }
            DraftStep step = todo.steps().get(todo.next());
            todo = new Todo(todo.steps(), todo.next() + 1, todo.after());
            body.reporter.budget().spend(2, node);
            if (step instanceof DraftStep.Branch branch) {
                DraftStep.Taken other = new DraftStep.Taken(branch, false);
                open.push(new State(
                        facts.assuming(other.condition()),
                        new Trail(other, trail),
                        new Todo(branch.otherwise(), 0, todo)));
                step = new DraftStep.Taken(branch, true);
                todo = new Todo(branch.then(), 0, todo);
            } else if (step instanceof DraftStep.Into into) {
                todo = new Todo(into.body(), 0, todo);
                continue;
            }
            facts = after(step, facts);
            trail = new Trail(step, trail);
        }

        List<DraftStep> steps = new ArrayList<>();
        for (Trail at = trail; at != null; at = at.before()) {
            steps.add(at.step());
        }
        return new Path(facts, steps.reversed());
    }

    private Facts after(DraftStep step, Facts facts) {
        if (step instanceof DraftStep.Taken taken) {
            return facts.assuming(taken.condition());
        }
        if (!(step instanceof DraftStep.Emit emit)) {
            return facts;
        }
        QueueParts queue = body.queue;
        return switch (emit.stmt()) {
            case Stmt.Require require -> facts.assuming(require.condition());
            case CompletionStmt.SetResult set
            when queue != null && queue.result != null ->
                facts.withMember(queue.result.variable(set.member()), set.value());
            // The rest teach nothing, which is always safe.
            case CompletionStmt other -> facts;
            case EntryStmt other -> facts;
            case PublishStmt other -> facts;
        };
    }

    /** The range of a quotient holds only if its division is sound, so a refusal that may rest on one does not excuse it. */
    private void proveDivisions(Path refused) {
        List<DraftStep> steps = refused.steps();
        if (body.lacksFacts
                || steps.stream().noneMatch(step -> step instanceof DraftStep.Demand demand && demand.inOrder())) {
            return;
        }
        if (steps.stream().anyMatch(step -> step.appendsTo().isEmpty() && step.reads(Paths::divides))) {
            for (int i = 0; i < steps.size(); i++) {
                if (steps.get(i) instanceof DraftStep.Demand demand && demand.inOrder()) {
                    prove(demand, refused, steps.subList(0, i), UnaryOperator.identity());
                }
            }
        }
    }

    private static boolean divides(Expr expr) {
        return expr instanceof Expr.Binary binary && Exprs.isDivision(binary.operator());
    }

    private void prove(Path path) {
        for (int i = 0; i < path.steps().size(); i++) {
            DraftStep step = path.steps().get(i);
            List<DraftStep> before = path.steps().subList(0, i);
            if (step instanceof DraftStep.Demand demand) {
                prove(demand, path, before, UnaryOperator.identity());
            } else if (step instanceof DraftStep.Loop loop) {
                for (DraftStep inner : loop.body()) {
                    if (inner instanceof DraftStep.Demand demand) {
                        prove(demand, path, before, facts -> inside(loop, demand, facts));
                    }
                }
            }
        }
    }

    private void prove(DraftStep.Demand demand, Path path, List<DraftStep> before, UnaryOperator<Facts> nearby) {
        if (failed.contains(demand)
                || (!demand.inOrder()
                        && test(demand, nearby.apply(path.facts())).isEmpty())) {
            return;
        }
        body.reporter.budget().spend(path.steps().size(), node);
        Facts facts = demand.inOrder() ? secondLook(body.facts, before) : secondLook(path.facts(), path.steps());
        if (body.place == Place.ENTRY && body.queue != null) {
            facts = EntrySizes.bound(body.queue, path.steps(), facts);
        }
        test(demand, nearby.apply(facts)).ifPresent(finding -> {
            failed.add(demand);
            body.held.add(finding);
        });
    }

    private static Optional<Finding> test(DraftStep.Demand demand, Facts facts) {
        Facts guarded = facts.assuming(demand.guard());
        return guarded.isPossible() ? demand.test().apply(guarded) : Optional.empty();
    }

    /** What takes longer to find: an early condition may say more in the light of a later one. */
    private Facts secondLook(Facts first, List<DraftStep> steps) {
        Facts facts = first;
        for (DraftStep step : steps) {
            facts = after(step, facts);
            if (step instanceof DraftStep.Emit emit
                    && emit.stmt() instanceof CompletionStmt.Ends ends
                    && body.queue != null) {
                facts = body.queue.sibling(ends.queue()).knownOfRequests(facts, steps);
            }
        }
        return facts;
    }

    /** Within a loop, its filters and its requires hold of the item. */
    private Facts inside(DraftStep.Loop loop, DraftStep.Demand demand, Facts outside) {
        Facts facts = outside;
        for (Expr filter : loop.expressions()) {
            facts = facts.assuming(ExprTree.rewrite(
                    filter,
                    part -> part instanceof Expr.Item item
                            ? new Expr.Item(loop.variable(), item.member(), item.range())
                            : part));
        }
        for (DraftStep step :
                demand.inOrder() ? loop.body().subList(0, loop.body().indexOf(demand)) : loop.body()) {
            facts = after(step, facts);
        }
        return facts;
    }
}
