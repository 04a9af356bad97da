package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Choice;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Guard;
import org.ringsmith.dsl.grammar.wqe.MatchArm;
import org.ringsmith.dsl.grammar.wqe.MatchStmt;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.PatternDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.resolve.queue.parts.ArmCoverage;
import org.ringsmith.dsl.resolve.queue.parts.Budget;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.NameTable;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.SourceText;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers a {@code match} to cases, and checks that its arms cover the subjects and can all be reached. */
final class Matches {
    private final MatchStmt node;
    private final Env env;
    private final List<Scalar> subjects = new ArrayList<>();

    private Matches(MatchStmt node, Env env) {
        this.node = node;
        this.env = env;
    }

    static List<Case> cases(MatchStmt node, Env env) {
        if (node.getArms().size() > Budget.MAX_ARMS || node.getSubjects().size() > Budget.MAX_SUBJECTS) {
            throw env.reporter()
                    .budget()
                    .exceeded(
                            node,
                            "a match has at most %s subjects and %s arms; a map has no such limit"
                                    .formatted(Budget.MAX_SUBJECTS, Budget.MAX_ARMS));
        }
        return new Matches(node, env).lower();
    }

    private List<Case> lower() {
        for (Expression subject : node.getSubjects()) {
            Scalar value = Expressions.scalar(subject, Expected.NOTHING, env);
            if (value != null && value.type() instanceof ScalarType.Counter) {
                Counters.misuse(subject, env);
            } else if (value != null) {
                subjects.add(value);
            }
        }
        List<List<ArmCoverage.Pattern>> rows = new ArrayList<>();
        if (subjects.size() == node.getSubjects().size()) {
            List<ScalarType> types = subjects.stream().map(Scalar::type).toList();
            node.getArms().forEach(arm -> row(arm.getGuard(), types).ifPresent(rows::add));
        }
        boolean faulty = rows.size() < node.getArms().size()
                || subjects.size() < node.getSubjects().size();
        List<Case> cases = new ArrayList<>();
        boolean complete = !faulty && check(rows);
        for (int i = 0; i < node.getArms().size(); i++) {
            MatchArm arm = node.getArms().get(i);
            cases.add(new Case(
                    faulty ? null : condition(rows.get(i)),
                    arm.getBlock() != null
                            ? arm.getBlock().getStatements()
                            : arm.getPadding() == null
                                    ? List.of(arm.getStatement())
                                    : List.of(arm.getStatement(), arm.getPadding()),
                    arm.getGuard()));
        }
        if (complete && subjects.stream().noneMatch(this::mayBeUnnamed)) {
            dropLastTest(cases);
        } else {
            // Without an arm it would refuse, but a kind that is always refused is not checked.
            cases.add(new Case(faulty ? null : Expr.TRUE, complete ? null : List.of(), node));
        }
        return cases;
    }

    private static void dropLastTest(List<Case> cases) {
        for (int i = cases.size() - 1; i >= 0; i--) {
            Case last = cases.get(i);
            if (!Exprs.is(last.test(), 0)) {
                cases.set(i, new Case(Expr.TRUE, last.statements(), last.node()));
                return;
            }
        }
    }

    /** Whether the device, and not the application or a map, chooses the code. */
    private boolean mayBeUnnamed(Scalar subject) {
        if (!(subject.type() instanceof ScalarType.Named named)
                || named.isFlags()
                || subject.expr() instanceof Expr.Lookup) {
            return false;
        }
        Range range = env.body().facts.of(subject.expr());
        long known = named.enumeration().members().stream()
                .map(m -> Range.unsignedValue(m.value()))
                .distinct()
                .filter(range::contains)
                .count();
        return env.place() == Place.COMPLETION
                && !range.max().subtract(range.min()).equals(BigInteger.valueOf(known - 1));
    }

    private Optional<List<ArmCoverage.Pattern>> row(Guard guard, List<ScalarType> types) {
        Optional<List<ArmCoverage.Pattern>> row = env.reporter().arms().patterns(guard, types);
        if (row.isEmpty()) {
            row = lowerRow(guard);
            if (row.isPresent() && namesOnlyMembers(guard, types)) {
                env.reporter().arms().keep(guard, types, row.get());
            }
        }
        return row;
    }

    /** Nothing hides a member of the subject's type. Any other pattern may use a let, and so differ by kind. */
    private boolean namesOnlyMembers(Guard guard, List<ScalarType> types) {
        for (int i = 0; i < guard.getPatterns().size(); i++) {
            for (Choice choice : guard.getPatterns().get(i).getChoices()) {
                if (!isAbsentOrMember(choice.getValue(), types.get(i))
                        || !isAbsentOrMember(choice.getLast(), types.get(i))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isAbsentOrMember(@Nullable Expression atom, ScalarType type) {
        if (!(atom instanceof NameExpr use)) {
            return atom == null;
        }
        String name = use.getName();
        return NameTable.find(Names.membersOf(type, name, use, env.span(use), env), name) != null;
    }

    private Optional<List<ArmCoverage.Pattern>> lowerRow(Guard guard) {
        if (guard.isOtherwise()) {
            return Optional.of(Collections.nCopies(subjects.size(), ArmCoverage.Pattern.ANY));
        }
        if (guard.getPatterns().size() != subjects.size() && !env.inquiry().isAsking()) {
            env.fail(
                    CoreCode.TYPE_MISMATCH,
                    guard,
                    "this arm has %s patterns, but the match has %s subjects"
                            .formatted(guard.getPatterns().size(), subjects.size()));
            return Optional.empty();
        }
        List<ArmCoverage.Pattern> row = new ArrayList<>();
        for (int i = 0; i < Math.min(subjects.size(), guard.getPatterns().size()); i++) {
            pattern(
                            guard.getPatterns().get(i),
                            subjects.get(i),
                            node.getSubjects().get(i))
                    .ifPresent(row::add);
        }
        return row.size() == subjects.size() ? Optional.of(row) : Optional.empty();
    }

    private Optional<ArmCoverage.Pattern> pattern(PatternDecl pattern, Scalar subject, Expression subjectNode) {
        Target target = new Target(
                env.reporter().text(subjectNode), subject.type(), Range.BIT, Field.Encoding.PLAIN, false, Origin.NONE);
        List<Literal> values = new ArrayList<>();
        List<Range> ranges = new ArrayList<>();
        boolean any = false;
        boolean sound = true;
        for (Choice choice : pattern.getChoices()) {
            if (choice.isAny()) {
                any = true;
                continue;
            }
            if (choice.getValue() instanceof NameExpr name
                    && env.inquiry().concerns(name.getName())
                    && Expressions.isBool(subject, env)) {
                env.inquiry().expect(name.getName(), new ValueType.Bool());
            }
            List<Literal> first = constants(choice.getValue(), target);
            List<Literal> last = choice.getLast() == null ? first : constants(choice.getLast(), target);
            if (first.isEmpty() || last.isEmpty()) {
                sound = false;
            } else if (choice.getLast() == null) {
                values.addAll(first);
            } else {
                ranges.add(new Range(first.getFirst().value(), last.getLast().value()));
            }
        }
        return sound
                ? Optional.of(any ? ArmCoverage.Pattern.ANY : new ArmCoverage.Pattern(values, ranges))
                : Optional.empty();
    }

    /** Several for a family; none once the fault is reported. */
    private List<Literal> constants(Expression atom, Target target) {
        Value value = Expressions.lower(atom, Expected.of(target.type()), env);
        if (value instanceof Value.Family family) {
            return family.kinds();
        }
        Scalar scalar = Expressions.scalar(value, atom, env);
        if (scalar == null) {
            return List.of();
        }
        if (!(scalar.expr() instanceof Literal literal)) {
            env.fail(CoreCode.BAD_CONSTANT, atom, "a pattern must be a constant");
            return List.of();
        }
        boolean rawCode = scalar.type() instanceof ScalarType.Int && target.type() instanceof ScalarType.Named;
        return rawCode || target.accepts(scalar, atom, env) ? List.of(literal) : List.of();
    }

    private Expr condition(List<ArmCoverage.Pattern> row) {
        Expr all = Expr.TRUE;
        for (int i = 0; i < row.size(); i++) {
            all = Exprs.and(all, condition(row.get(i), subjects.get(i)));
        }
        env.reporter().budget().measure(all, node);
        return all;
    }

    private Expr condition(ArmCoverage.Pattern pattern, Scalar subject) {
        Expr expr = subject.expr();
        if (pattern.isAny()) {
            return Expr.TRUE;
        }
        if (Expressions.isBool(subject, env)) {
            Expr whenSet = pattern.matches(BigInteger.ONE) ? expr : Expr.FALSE;
            return pattern.matches(BigInteger.ZERO) ? (Exprs.is(whenSet, 0) ? Exprs.not(expr) : Expr.TRUE) : whenSet;
        }
        env.reporter().budget().spend(pattern.values().size() / 16, node);
        Expr any = pattern.values().isEmpty() ? Expr.FALSE : Exprs.oneOf(expr, pattern.values());
        for (Range range : pattern.ranges()) {
            any = Exprs.or(any, Exprs.within(expr, range));
            env.reporter().budget().measure(any, node);
        }
        return any;
    }

    /** Says whether the arms cover all that the subjects can be here. */
    private boolean check(List<List<ArmCoverage.Pattern>> rows) {
        List<ArmCoverage.Domain> domains = subjects.stream().map(this::declared).toList();
        Budget budget = env.reporter().budget();
        if (env.reporter().arms().judge(node, domains, rows)) {
            reportUnreachable(new ArmCoverage(domains, rows, budget, node), rows.size());
        }
        List<String> missing =
                new ArmCoverage(subjects.stream().map(this::possible).toList(), rows, budget, node).missing();
        if (!missing.isEmpty()) {
            env.hold(missingArm(missing));
            env.markGap();
        }
        return missing.isEmpty();
    }

    private void reportUnreachable(ArmCoverage declared, int arms) {
        boolean mayGrow = subjects.stream()
                .anyMatch(s -> s.type() instanceof ScalarType.Named || s.type() instanceof ScalarType.Kind);
        for (int i = 0; i < arms; i++) {
            Guard guard = node.getArms().get(i).getGuard();
            // A later generation may add a member, so an `else` is never in vain.
            if (!declared.reaches(i) && !(guard.isOtherwise() && mayGrow && i == arms - 1)) {
                env.reporter()
                        .report(
                                QueueCode.UNREACHABLE_ARM,
                                env.span(guard),
                                "this arm is never taken: its values are impossible, or an arm above takes them",
                                "remove it, or move it up");
            }
        }
    }

    private Finding missingArm(List<String> missing) {
        boolean ofKind = subjects.size() == 1 && subjects.getFirst().type() instanceof ScalarType.Kind;
        String what = ofKind ? "this kind of request" : Reporter.names(missing);
        Span whole = env.span(node);
        SourceText source = Syntax.source(node);
        int close = whole.offset() + whole.length() - 1;
        String arm = source.startsLine(close)
                ? "  else -> invalid" + source.newline() + source.indent(source.lineAt(close))
                : " else -> invalid ";
        return Finding.of(QueueCode.MISSING_ARM, env.reporter().keyword(node), "the match has no arm for " + what)
                .withHelp("add an arm, or end with 'else -> invalid'")
                .withFix(Fix.replace("Refuse the rest", source.span(close, 0), arm));
    }

    /** What the subject's type allows, whatever the kind or the generation. */
    private ArmCoverage.Domain declared(Scalar subject) {
        if (subject.type() instanceof ScalarType.Kind kind) {
            return ArmCoverage.Domain.of(Range.of(0, kind.requests().kinds().size() - 1L));
        }
        if (subject.type() instanceof ScalarType.Bool) {
            return ArmCoverage.Domain.of(Range.BIT);
        }
        boolean plain = subject.expr() instanceof Expr.Read
                || (subject.expr() instanceof Expr.Input input && input.source() == Source.OPERAND);
        return ArmCoverage.Domain.of(plain ? new Ranges(List.of()).of(subject.expr()) : Range.signed(Long.SIZE + 1));
    }

    private ArmCoverage.Domain possible(Scalar subject) {
        Range range = env.body().facts.of(subject.expr());
        Stream<Literal> named;
        if (subject.type() instanceof ScalarType.Bool) {
            named = Stream.of(new Literal(BigInteger.ZERO, "false"), new Literal(BigInteger.ONE, "true"));
        } else if (subject.expr() instanceof Literal literal) {
            named = Stream.of(literal);
        } else if (subject.expr() instanceof Expr.Lookup lookup) {
            named = lookup.mapping().rows().stream()
                    .map(Mapping.Row::result)
                    .filter(Objects::nonNull)
                    .map(value -> Exprs.literal(value, lookup.mapping().result()))
                    .distinct();
        } else if (subject.type() instanceof ScalarType.Named type && !type.isFlags()) {
            named = type.enumeration().members().stream()
                    .map(m -> new Literal(Range.unsignedValue(m.value()), m.name()));
        } else {
            return ArmCoverage.Domain.of(range);
        }
        return new ArmCoverage.Domain(
                range, named.filter(value -> range.contains(value.value())).toList());
    }
}
