package org.ringsmith.dsl.resolve.scope;

import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.grammar.wqe.BinaryExpr;
import org.ringsmith.dsl.grammar.wqe.BoolExpr;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.NumberExpr;
import org.ringsmith.dsl.grammar.wqe.ParenExpr;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Constants that must be of a given type: the cells of a map, a fixed value, a status. */
public final class Values {
    private Values() {}

    /** A bool, a number in the type's range, a member of its enum, or flags joined by {@code |}. */
    public static Optional<Mapping.Value> of(Scope scope, Expression expression, ValueType type) {
        if (expression instanceof ParenExpr paren) {
            return of(scope, paren.getInner(), type);
        }
        if (type instanceof ValueType.Named named) {
            return ofEnum(scope, expression, named);
        }
        if (expression instanceof NameExpr name) {
            scope.inquiry().expect(name.getName(), type);
        }
        if (expression instanceof BoolExpr && !type.range().equals(Range.BIT)) {
            return mismatch(scope, expression, "a number");
        }
        BigInteger value = scope.evaluate(expression).orElse(null);
        if (value != null && !type.range().contains(value)) {
            scope.error(CoreCode.TOO_WIDE, Syntax.span(expression), show(value) + " does not fit in " + describe(type));
            return Optional.empty();
        }
        return Optional.ofNullable(value).map(number -> new Mapping.Value(number.longValue(), ""));
    }

    public static Optional<Enumeration.Member> member(Scope scope, Enumeration codes, String name, Span use) {
        Enumeration.Member member = scope.session().membersOf(codes).get(name);
        if (member != null) {
            scope.use(use, member.origin());
            return Optional.of(member);
        }
        scope.inquiry().expect(name, new ValueType.Named(codes));
        if (scope.session().findings.isFull() || scope.session().findings.isExcused(name)) {
            return Optional.empty();
        }
        Set<String> candidates = scope.session().membersOf(codes).keySet();
        Optional<Declaration> owner = scope.allDeclarations()
                .filter(decl -> !decl.getName().equals(codes.name()) && declares(decl, name))
                .findFirst();
        if (owner.isPresent() && candidates.stream().noneMatch(name::equalsIgnoreCase)) {
            scope.report(Finding.of(
                            CoreCode.TYPE_MISMATCH,
                            use,
                            "'%s' is a member of '%s', not of '%s'"
                                    .formatted(name, owner.get().getName(), codes.name()))
                    .withRelated(codes.origin().name(), "'" + codes.name() + "' is expected"));
        } else {
            scope.unresolved(
                    name,
                    use,
                    "member of '" + codes.name() + "'",
                    codes.members().stream().map(each -> new Candidate(each.name(), each.origin())));
        }
        return Optional.empty();
    }

    /** The finding for {@code 5..1}. */
    public static Finding reversed(Expression first, Expression last) {
        Span span = Edits.between(Syntax.source(first), Syntax.span(first), Syntax.span(last));
        String right = Syntax.text(last) + ".." + Syntax.text(first);
        return Finding.of(
                        CoreCode.REVERSED_RANGE,
                        span,
                        "this range is empty: the lower bound comes first, as in " + right)
                .withFix(Fix.replace("Change to " + right, span, right));
    }

    /** In decimal, and in hex too where that helps. */
    public static String show(BigInteger value) {
        return value.compareTo(BigInteger.TEN) < 0 ? value.toString() : value + " (0x" + value.toString(16) + ")";
    }

    private static String describe(ValueType type) {
        Range range = type.range();
        if (type instanceof ValueType.Bool) {
            return "a bool";
        }
        return range.equals(Range.unsigned(range.bits())) ? range.bits() + " bits (" + range + ")" : range.toString();
    }

    private static Optional<Mapping.Value> ofEnum(Scope scope, Expression expression, ValueType.Named type) {
        Enumeration codes = type.enumeration();
        boolean flags = codes.style() == Enumeration.Style.FLAGS;
        return switch (expression) {
            case NameExpr name ->
                member(scope, codes, name.getName(), Syntax.span(name)).map(Values::of);
            case MemberExpr member
            when member.getTarget() instanceof NameExpr qualifier ->
                scope.folder()
                        .enumeration(qualifier)
                        .flatMap(other -> other.name().equals(codes.name())
                                ? member(scope, codes, member.getName(), Syntax.span(member, "name"))
                                        .map(Values::of)
                                : mismatch(scope, expression, "a member of '" + codes.name() + "'"));
            case BinaryExpr union
            when flags && union.getOperator().equals("|") -> {
                Optional<Mapping.Value> left = of(scope, union.getLeft(), type);
                Optional<Mapping.Value> right = of(scope, union.getRight(), type);
                yield left.flatMap(a -> right.map(b -> new Mapping.Value(a.number() | b.number(), "")));
            }
            case NumberExpr none when flags && none.getText().equals("0") -> Optional.of(new Mapping.Value(0, ""));
            default -> mismatch(scope, expression, "a member of '" + codes.name() + "'");
        };
    }

    public static Mapping.Value of(Enumeration.Member member) {
        return new Mapping.Value(member.value(), member.name());
    }

    public static <T> Optional<T> mismatch(Scope scope, Expression expression, String expected) {
        scope.error(
                CoreCode.TYPE_MISMATCH,
                Syntax.span(expression),
                "expected " + expected + ", not '" + Syntax.text(expression) + "'");
        return Optional.empty();
    }

    private static boolean declares(Declaration decl, String name) {
        return switch (decl) {
            case EnumDecl codes ->
                codes.getMembers().stream().anyMatch(member -> member.getName().equals(name));
            case ErrorsDecl errors -> errors.getRows().stream().anyMatch(row -> name.equals(row.getName()));
            default -> false;
        };
    }
}
