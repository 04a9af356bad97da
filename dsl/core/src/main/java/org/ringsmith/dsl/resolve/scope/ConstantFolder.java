package org.ringsmith.dsl.resolve.scope;

import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.BoolExpr;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.ConditionalExpr;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.IndexExpr;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.NumberExpr;
import org.ringsmith.dsl.grammar.wqe.ParenExpr;
import org.ringsmith.dsl.grammar.wqe.UnaryExpr;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.syntax.Syntax;

/** Computes constant expressions exactly. A truth value is 0 or 1. */
public final class ConstantFolder {
    private static final Pattern NUMBER =
            Pattern.compile("0[xX]_*([0-9a-fA-F][0-9a-fA-F_]*)|0[bB]_*([01][01_]*)|([0-9][0-9_]*)");
    /** Expressions add up through the constants that they name, and must not exhaust the stack. */
    private static final int MAX_DEPTH = 2 * Limits.OPERATORS;

    private final Scope scope;
    private int depth;

    /** Gives bare names a meaning before constants do, as the members of an enum have. */
    public interface Locals {
        Locals NONE = name -> Optional.empty();

        Optional<BigInteger> find(NameExpr name);
    }

    ConstantFolder(Scope scope) {
        this.scope = scope;
    }

    Optional<BigInteger> evaluate(Expression expression) {
        return evaluate(expression, Locals.NONE);
    }

    /** A value that must lie within bounds; {@code what} starts the message if it does not. */
    public Optional<Long> evaluate(Expression expression, String what, long min, long max) {
        Optional<BigInteger> value = evaluate(expression);
        if (value.isPresent() && !Range.of(min, max).contains(value.get())) {
            String bound = value.get().compareTo(BigInteger.valueOf(min)) < 0 ? "at least " + min : "at most " + max;
            scope.error(
                    CoreCode.OUT_OF_RANGE,
                    Syntax.span(expression),
                    what + " must be " + bound + ", not " + value.get());
            return Optional.empty();
        }
        return value.map(BigInteger::longValue);
    }

    public Optional<BigInteger> evaluate(Expression expression, Locals locals) {
        if (depth >= MAX_DEPTH) {
            return fail(
                    CoreCode.LIMIT,
                    expression,
                    "with the constants that it names, this is nested deeper than the limit of " + MAX_DEPTH);
        }
        depth++;
        Optional<BigInteger> value = compute(expression, locals);
        depth--;
        return value.isPresent() && value.get().bitLength() > Limits.NUMBER_BITS ? tooLarge(expression) : value;
    }

    private Optional<BigInteger> compute(Expression expression, Locals locals) {
        return switch (expression) {
            case NumberExpr number -> number(number);
            case BoolExpr bool -> Optional.of(Eval.bit(bool.isValue()));
            case ParenExpr paren -> evaluate(paren.getInner(), locals);
            case NameExpr name -> locals.find(name).or(() -> constant(name));
            case MemberExpr member
            when member.getTarget() instanceof NameExpr type ->
                enumeration(type)
                        .flatMap(codes -> Values.member(scope, codes, member.getName(), Syntax.span(member, "name")))
                        .map(found -> Range.unsignedValue(found.value()));
            case UnaryExpr unary ->
                evaluate(unary.getOperand(), locals).map(operand -> unary(unary.getOperator(), operand));
            case BinaryExpr binary -> {
                Optional<BigInteger> left = evaluate(binary.getLeft(), locals);
                Optional<BigInteger> right = evaluate(binary.getRight(), locals);
                yield left.isEmpty() || right.isEmpty() ? Optional.empty() : binary(binary, left.get(), right.get());
            }
            case ConditionalExpr choice -> {
                Optional<BigInteger> whenTrue = evaluate(choice.getWhenTrue(), locals);
                Optional<BigInteger> whenFalse = evaluate(choice.getWhenFalse(), locals);
                yield evaluate(choice.getCondition(), locals)
                        .flatMap(condition -> condition.signum() != 0 ? whenTrue : whenFalse);
            }
            case IndexExpr slice -> slice(slice, locals);
            case CallExpr call
            when call.getTarget() == null && call.getArguments().size() == 2 -> call(call, locals);
            default -> notConstant(expression);
        };
    }

    Optional<Enumeration> enumeration(NameExpr type) {
        Span use = Syntax.span(type);
        Optional<Enumeration> found = scope.enumeration(type.getName(), use);
        if (found.isEmpty()) {
            scope.unresolved(type.getName(), use, EnumDecl.class);
        }
        return found;
    }

    private Optional<BigInteger> constant(NameExpr name) {
        Span use = Syntax.span(name);
        Optional<BigInteger> value = scope.constant(name.getName(), use).map(Constant::value);
        if (value.isEmpty()) {
            scope.unresolved(name.getName(), use, ConstDecl.class);
        }
        return value;
    }

    private Optional<BigInteger> number(NumberExpr number) {
        String text = number.getText();
        Matcher parts = NUMBER.matcher(text);
        if (!parts.matches()) {
            scope.report(Finding.of(CoreCode.BAD_NUMBER, Syntax.span(number), "'" + text + "' is not a number")
                    .withHelp("write numbers as 42, 0x2a or 0b10_1010, with no suffix"));
            return Optional.empty();
        }
        int group = parts.start(1) >= 0 ? 1 : parts.start(2) >= 0 ? 2 : 3;
        return Optional.of(new BigInteger(parts.group(group).replace("_", ""), group == 1 ? 16 : group == 2 ? 2 : 10));
    }

    private static BigInteger unary(String operator, BigInteger operand) {
        return switch (operator) {
            case "-" -> operand.negate();
            case "~" -> operand.not();
            default -> Eval.bit(operand.signum() == 0);
        };
    }

    private Optional<BigInteger> binary(BinaryExpr binary, BigInteger left, BigInteger right) {
        String operator = binary.getOperator();
        if ((operator.equals("/") || operator.equals("%")) && right.signum() == 0) {
            return fail(CoreCode.BAD_CONSTANT, binary, "division by zero");
        }
        if ((operator.equals("<<") || operator.equals(">>"))
                && !Range.of(0, Limits.NUMBER_BITS).contains(right)) {
            return right.signum() < 0
                    ? fail(CoreCode.BAD_CONSTANT, binary, "a shift by " + right + " bits")
                    : tooLarge(binary);
        }
        return switch (operator) {
            case "<<" -> Optional.of(left.shiftLeft(right.intValue()));
            case ">>" -> Optional.of(left.shiftRight(right.intValue()));
            // Here any number but zero is true.
            case "&&", "||" -> apply(operator, Eval.bit(left.signum() != 0), Eval.bit(right.signum() != 0));
            default -> apply(operator, left, right).or(() -> notConstant(binary));
        };
    }

    private static Optional<BigInteger> apply(String spelling, BigInteger left, BigInteger right) {
        return ExprText.operator(spelling).map(operator -> Eval.apply(operator, left, right));
    }

    private Optional<BigInteger> slice(IndexExpr slice, Locals locals) {
        Optional<BigInteger> value = evaluate(slice.getTarget(), locals);
        Optional<Long> high = evaluate(slice.getIndex(), "a bit number", 0, Limits.NUMBER_BITS);
        Optional<Long> low = slice.getLow() == null || high.isEmpty()
                ? high
                : evaluate(slice.getLow(), "the low bit", 0, high.get());
        return value.flatMap(whole ->
                high.flatMap(top -> low.map(bottom -> Eval.slice(whole, top.intValue(), bottom.intValue()))));
    }

    private Optional<BigInteger> call(CallExpr call, Locals locals) {
        if (!Set.of("min", "max", "units").contains(call.getName())) {
            return notConstant(call);
        }
        BigInteger a = evaluate(call.getArguments().get(0), locals).orElse(null);
        BigInteger b = evaluate(call.getArguments().get(1), locals).orElse(null);
        if (a == null || b == null) {
            return Optional.empty();
        }
        return call.getName().equals("units") && (a.signum() < 0 || b.signum() <= 0)
                ? fail(CoreCode.BAD_CONSTANT, call, "'units' needs a count of at least 0 and a size of at least 1")
                : apply(call.getName(), a, b);
    }

    private Optional<BigInteger> notConstant(Expression expression) {
        return fail(CoreCode.BAD_CONSTANT, expression, "'" + Syntax.text(expression) + "' is not a constant");
    }

    private Optional<BigInteger> tooLarge(Expression expression) {
        return fail(
                CoreCode.LIMIT, expression, "this number is wider than the limit of " + Limits.NUMBER_BITS + " bits");
    }

    private Optional<BigInteger> fail(CoreCode code, Expression expression, String message) {
        scope.error(code, Syntax.span(expression), message);
        return Optional.empty();
    }
}
