package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.UnaryExpr;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Need;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/** Tries each name that a look-up has offered in the place of the word, and tells the inquiry which of them fit. */
final class Fittings {
    private final Expression node;
    private final EStructuralFeature name;
    private final Expected expected;
    private final Env env;
    private final Need need;

    private Fittings(Expression node, EStructuralFeature name, Expected expected, Env env) {
        this.node = node;
        this.name = name;
        this.expected = expected;
        this.env = env.collectingIn(new ArrayList<>());
        need = Need.of(
                node,
                env.place(),
                called -> !env.scope().declarations(LayoutDecl.class, called).isEmpty());
    }

    /** Does nothing unless the inquiry is about this expression's own name. */
    static void judge(Expression node, Expected expected, Env env) {
        EStructuralFeature name = node.eClass().getEStructuralFeature("name");
        if (name != null
                && node.eGet(name) instanceof String word
                && env.inquiry().concerns(word)) {
            Fittings fittings = new Fittings(node, name, expected, env);
            env.inquiry()
                    .judge(each ->
                            each.isFunction() ? fittings.ofFunction(each.name()) : fittings.ofValue(each.name()));
        }
    }

    /** Empty if the name has no meaning in this reading, as where the kind of request never gets. */
    private Optional<Boolean> ofValue(String word) {
        if (isInHas()) {
            QueueParts queue = env.queue();
            return Optional.of(node instanceof NameExpr
                    && queue != null
                    && !queue.operands(word).isEmpty());
        }
        // The tree was parsed for this inquiry alone.
        Object standIn = node.eGet(name);
        int errors = env.reporter().errors();
        node.eSet(name, word);
        Value value = Expressions.lower(node, expected, env);
        node.eSet(name, standIn);
        if (value instanceof Value.Broken) {
            return env.reporter().errors() > errors ? Optional.of(false) : Optional.empty();
        }
        if (value instanceof Value.Absent) {
            return Optional.of(false);
        }
        // A variable of another enum may still start a comparison.
        boolean isForeign = switch (value) {
            case Value.EnumOf(Enumeration codes) ->
                expected.type() instanceof ScalarType.Bool
                        || expected.type() instanceof ScalarType.Kind
                        || isForeign(new ScalarType.Named(codes));
            case Scalar(Expr kind, ScalarType.Kind type) ->
                !(expected.type() instanceof ScalarType.Kind) && cannotStartEquality();
            case Scalar(Expr.Literal code, ScalarType type) -> isForeign(type);
            case Value.ContextOf(ContextParts context, boolean ended) ->
                env.inquiry().type() instanceof ValueType.Bool
                        && context.values.values().stream().noneMatch(each -> each.type() instanceof ValueType.Bool);
            case Value.RingOf ring -> need == Need.ENTRY_BYTES && !Calls.isOwn(ring, env);
            default -> false;
        };
        return Optional.of(need.admits(value) && !isForeign && (!isNegated() || leadsToBool(value)));
    }

    /** No comparison can follow, as {@code !} binds more tightly. */
    private boolean isNegated() {
        return node.eContainer() instanceof UnaryExpr unary
                && unary.getOperator().equals("!");
    }

    private boolean leadsToBool(Value value) {
        return switch (value) {
            case Scalar scalar ->
                Expressions.isBool(scalar, env)
                        || (scalar.type() instanceof ScalarType.Counter counter
                                && counter.ring() != null
                                && Members.hasLaps(counter.ring(), env));
            case Value.Handle handle -> handle.layout() != null;
            default ->
                value instanceof Value.Payload
                        || value instanceof Value.ContextOf
                        || value instanceof Value.Entry
                        || value instanceof Value.Request
                        || value instanceof Value.RingOf
                        || value instanceof Value.QueueOf;
        };
    }

    private boolean isForeign(ScalarType type) {
        return expected.type() instanceof ScalarType.Named wanted
                && type instanceof ScalarType.Named given
                && !wanted.isSame(given);
    }

    private Optional<Boolean> ofFunction(String word) {
        Expression target = node instanceof MemberExpr member
                ? member.getTarget()
                : node instanceof CallExpr call ? call.getTarget() : null;
        if (target != null) {
            return ofMethod(word, Expressions.lower(target, Expected.NOTHING, env));
        }
        boolean isOperand = node.eContainer() instanceof BinaryExpr binary
                && !binary.getOperator().equals("??");
        if (isInHas() || (isOperand && word.equals("checked"))) {
            return Optional.of(false);
        }
        boolean isForeign = Calls.table(word, env.span(node), env)
                .filter(table -> isForeign(ScalarType.of(table.result())) || (isNegated() && !isBit(table.result())))
                .isPresent();
        boolean mayBeConstant = env.scope().declarations(LayoutDecl.class, word).isEmpty() && !word.equals("follows");
        return Optional.of(!isForeign && (takesNumbers() || (need == Need.CONSTANT && mayBeConstant)));
    }

    private Optional<Boolean> ofMethod(String word, Value target) {
        return switch (target) {
            case Value.RingOf owner ->
                Optional.of(Calls.isOwn(owner, env)
                        && (word.equals("phase")
                                ? takesNumbers() && Calls.hasPhase(env)
                                : need.admits(new Value.FirstBytes(0)) && env.place() == Place.PUBLISH));
            case Value.Listed list when word.equals("pieces") -> Optional.of(need.admits(new Value.Pieces(list, 1)));
            case Value.Broken broken -> Optional.empty();
            case Value.Absent absent -> Optional.empty();
            default -> Optional.of(need.admits(target));
        };
    }

    /** Whether an operator before it binds at least as tightly as an {@code ==} after it would. */
    private boolean cannotStartEquality() {
        return node.eContainer() instanceof UnaryExpr
                || (node.eContainer() instanceof BinaryExpr binary
                        && node.equals(binary.getRight())
                        && !Set.of("??", "||", "&&", "|", "^", "&").contains(binary.getOperator()));
    }

    private static boolean isBit(ValueType type) {
        return !(type instanceof ValueType.Named) && Range.BIT.contains(type.range());
    }

    private boolean isInHas() {
        return node.eContainer() instanceof CallExpr call
                && call.getTarget() == null
                && call.getName().equals("has");
    }

    private boolean takesNumbers() {
        return need == Need.SCALAR || need == Need.ANYTHING;
    }
}
