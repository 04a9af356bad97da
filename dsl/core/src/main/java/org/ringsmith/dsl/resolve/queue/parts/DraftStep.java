package org.ringsmith.dsl.resolve.queue.parts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Sites;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.syntax.Syntax;

/** A lowered statement with its source, or something for the checks alone. */
public sealed interface DraftStep {
    /**
     * A statement that holds no others.
     *
     * @param ring the ring that it appends to, if it appends
     * @param sites where each field is assigned, by its path
     */
    record Emit(Stmt stmt, EObject node, String ring, Map<String, EObject> sites) implements DraftStep {}

    /** A choice. The nodes are those that lead into each side. */
    record Branch(
            Expr condition, List<DraftStep> then, List<DraftStep> otherwise, EObject thenNode, EObject otherwiseNode)
            implements DraftStep {}

    /** On a path, the side of a branch that it takes. */
    record Taken(Branch branch, boolean then) implements DraftStep {
        public Expr condition() {
            return then ? branch.condition() : Exprs.not(branch.condition());
        }

        public EObject node() {
            return then ? branch.thenNode() : branch.otherwiseNode();
        }
    }

    record Loop(String variable, Items items, List<DraftStep> body, EObject node, String ring) implements DraftStep {}

    record Into(String ring, List<DraftStep> body) implements DraftStep {}

    /**
     * Something to prove on each path, if {@code guard} can hold there.
     *
     * @param inOrder whether only the steps before it count, and not the whole path
     */
    record Demand(Expr guard, boolean inOrder, Function<Facts, Optional<Finding>> test) implements DraftStep {}

    record Ignore(Value value) implements DraftStep {}

    /** Says that this completion ends no request on purpose. */
    record EndsNothing(EObject node) implements DraftStep {}

    static List<EntryStmt> ofEntry(List<DraftStep> steps, Sites.Builder sites) {
        return statements(steps, EntryStmt.class, EntryStmt.If::new, sites);
    }

    static List<PublishStmt> ofPublish(List<DraftStep> steps) {
        return statements(steps, PublishStmt.class, PublishStmt.If::new, new Sites.Builder());
    }

    static List<CompletionStmt> ofCompletion(List<DraftStep> steps) {
        return statements(steps, CompletionStmt.class, CompletionStmt.If::new, new Sites.Builder());
    }

    /** Makes the {@code if} of one place. */
    interface Choice<S> {
        S of(Expr condition, List<S> then, List<S> otherwise);
    }

    /** The statements of the model. One that does not belong in the place has been reported, and is left out. */
    private static <S extends Stmt> List<S> statements(
            List<DraftStep> steps, Class<S> place, Choice<S> choice, Sites.Builder sites) {
        List<Stmt> result = new ArrayList<>();
        for (DraftStep step : steps) {
            switch (step) {
                case Emit emit -> result.add(emit.stmt());
                case Branch branch -> {
                    List<S> then = statements(branch.then(), place, choice, sites);
                    List<S> otherwise = statements(branch.otherwise(), place, choice, sites);
                    if (!then.isEmpty() || !otherwise.isEmpty() || Exprs.canRefuse(branch.condition())) {
                        result.add(choice.of(branch.condition(), then, otherwise));
                        sites.add(result.getLast(), Syntax.span(branch.thenNode()));
                    }
                }
                case Loop loop -> {
                    result.add(new EntryStmt.For(loop.variable(), loop.items(), ofEntry(loop.body(), sites)));
                    sites.add(result.getLast(), Syntax.span(loop.node()));
                }
                case Into into -> result.add(new EntryStmt.Into(into.ring(), ofEntry(into.body(), sites)));
                case Taken taken -> {}
                case Demand demand -> {}
                case Ignore ignore -> {}
                case EndsNothing nothing -> {}
            }
        }
        return result.stream().filter(place::isInstance).map(place::cast).toList();
    }

    /** These steps and all that are nested in them, in the order of the text. */
    static List<DraftStep> all(List<DraftStep> steps) {
        List<DraftStep> result = new ArrayList<>();
        collect(steps, result);
        return result;
    }

    private static void collect(List<DraftStep> steps, List<DraftStep> result) {
        for (DraftStep step : steps) {
            result.add(step);
            switch (step) {
                case Branch branch -> {
                    collect(branch.then(), result);
                    collect(branch.otherwise(), result);
                }
                case Loop loop -> collect(loop.body(), result);
                case Into into -> collect(into.body(), result);
                default -> {}
            }
        }
    }

    /** The expressions of this step itself. */
    default List<Expr> expressions() {
        return switch (this) {
            case Emit emit -> ExprTree.expressions(emit.stmt());
            case Branch branch -> List.of(branch.condition());
            case Taken taken -> List.of(taken.condition());
            case Loop loop -> ExprTree.children(new Expr.Count(loop.items()));
            default -> List.of();
        };
    }

    /** Where the expressions of a statement, a branch or a loop are written. */
    default EObject site() {
        return switch (this) {
            case Branch branch -> branch.thenNode();
            case Loop loop -> ((ForStmt) loop.node()).getList();
            default -> ((Emit) this).node();
        };
    }

    default boolean reads(Predicate<Expr> test) {
        for (Expr expr : expressions()) {
            if (ExprTree.contains(expr, test)) {
                return true;
            }
        }
        return false;
    }

    /** How many bytes a statement itself appends to a ring, if it appends any. */
    static Optional<Expr> appendedBytes(Stmt stmt) {
        return switch (stmt) {
            case EntryStmt.Write write ->
                Optional.of(Exprs.literal(write.layout().byteSize()));
            case EntryStmt.Copy copy ->
                Optional.of(copy.size() == 0 ? new Expr.Count(copy.bytes()) : Exprs.literal(copy.size()));
            case EntryStmt.Align align -> Optional.of(Exprs.literal(0));
            case EntryStmt.Advance advance -> Optional.empty();
            case EntryStmt.If nested -> Optional.empty();
            case EntryStmt.For nested -> Optional.empty();
            case EntryStmt.Into nested -> Optional.empty();
            case EntryStmt.LeaveRest leave -> Optional.empty();
            case Stmt.Require require -> Optional.empty();
            case PublishStmt elsewhere -> Optional.empty();
            case CompletionStmt elsewhere -> Optional.empty();
        };
    }

    /** The multiple up to which this step pads the entry; 1 if it does not. */
    default int alignment() {
        return switch (this instanceof Emit emit ? emit.stmt() : null) {
            case EntryStmt.Copy copy -> copy.align();
            case EntryStmt.Align align -> align.bytes();
            case null, default -> 1;
        };
    }

    /** The size of the entry in that ring after the steps, if it is {@code before} at their start. */
    static Expr sizeAfter(Expr before, List<DraftStep> steps, String ring) {
        Expr size = before;
        for (DraftStep step : steps) {
            if (step instanceof Branch branch
                    && all(List.of(step)).stream().allMatch(inner -> inner.alignment() == 1)) {
                // With the size so far outside the choice, a row of choices does not double it at each.
                Expr none = Exprs.literal(0);
                size = Exprs.add(
                        size,
                        Exprs.conditional(
                                branch.condition(),
                                sizeAfter(none, branch.then(), ring),
                                sizeAfter(none, branch.otherwise(), ring)));
            } else if (step instanceof Branch branch) {
                size = Exprs.conditional(
                        branch.condition(),
                        sizeAfter(size, branch.then(), ring),
                        sizeAfter(size, branch.otherwise(), ring));
            } else if (step instanceof Loop loop) {
                size = Exprs.add(
                        size,
                        Exprs.multiply(new Expr.Count(loop.items()), sizeAfter(Exprs.literal(0), loop.body(), ring)));
            } else if (step instanceof Emit emit && step.appendsTo().equals(ring)) {
                Expr unit = Exprs.literal(step.alignment());
                Expr end = Exprs.add(size, appendedBytes(emit.stmt()).orElseThrow());
                size = Exprs.multiply(Exprs.binary(Expr.Operator.UNITS, end, unit), unit);
            }
        }
        return size;
    }

    /** The ring that this step itself appends to, or empty. */
    default String appendsTo() {
        return switch (this) {
            case Emit emit when appendedBytes(emit.stmt()).isPresent() -> emit.ring();
            case Loop loop -> loop.ring();
            default -> "";
        };
    }
}
