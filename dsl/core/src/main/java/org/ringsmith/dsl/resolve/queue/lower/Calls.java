package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.InvalidExpr;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.symbol.Candidate;

/** Lowers calls: of maps and error tables, of the built-in functions, and on lists and rings. */
final class Calls {
    private static final Map<String, Integer> ARITY =
            Map.of("has", 1, "follows", 1, "read", 1, "checked", 1, "power_of_two", 1, "min", 2, "max", 2, "units", 2);

    private static final int MAX_ROUNDED_BITS = 62;

    private Calls() {}

    static Value call(CallExpr node, Expected expected, Env env) {
        if (node.getTarget() != null) {
            return method(node, env);
        }
        String name = node.getName();
        Span span = env.reporter().span(node, "name");
        Optional<Mapping> table = table(name, span, env);
        if (table.isPresent()) {
            return lookUp(table.get(), node, env);
        }
        Integer arity = ARITY.get(name);
        // The function 'read' is younger than layouts of that name.
        Layout layout = (arity == null || name.equals("read"))
                        && !env.scope().declarations(LayoutDecl.class, name).isEmpty()
                ? env.scope().layout(name, span).orElse(null)
                : null;
        if (layout != null) {
            return hasArguments(node, 1, env) ? Destinations.view(layout, node, env) : skip(node, env);
        }
        if (arity == null) {
            env.inquiry().offer(name, "function", functions(expected, env));
            env.reporter().unresolved(name, span, MapDecl.class);
            return skip(node, env);
        }
        if (!hasArguments(node, arity, env)) {
            return skip(node, env);
        }
        Expression first = node.getArguments().getFirst();
        return switch (name) {
            case "has" -> has(first, env);
            case "follows" -> follows(first, env);
            case "read" -> Stores.read(node, env);
            case "checked" -> checked(node, expected, env);
            case "power_of_two" -> powerOfTwo(node, env);
            default ->
                binary(
                        Operator.valueOf(name.toUpperCase(Locale.ROOT)),
                        first,
                        node.getArguments().getLast(),
                        env);
        };
    }

    static Optional<Mapping> table(String name, Span span, Env env) {
        return env.scope()
                .map(name, span)
                .or(() -> env.scope().errors(name, span).map(ErrorTable::status));
    }

    static Stream<Candidate> functions(Expected expected, Env env) {
        boolean canCheck = env.place().canRefuse() && (expected.range() != null || expected.unknown());
        QueueParts queue = env.queue();
        boolean hasHandle = queue != null && queue.takesDestinations() && env.place() == Place.ENTRY;
        return Stream.concat(
                        env.scope()
                                .candidates(decl -> decl instanceof MapDecl
                                        || decl instanceof ErrorsDecl
                                        || (hasHandle && decl instanceof LayoutDecl)),
                        Candidate.builtIn(ARITY.keySet())
                                .filter(each -> canCheck || !each.name().equals("checked"))
                                .filter(each -> env.place() == Place.ENTRY
                                        || !Set.of("follows", "has").contains(each.name()))
                                .filter(each -> env.place().storesToRegions()
                                        || !each.name().equals("read"))
                                .sorted(Comparator.comparing(Candidate::name)))
                .map(Candidate::asFunction);
    }

    static Stream<Candidate> methods(Value target) {
        return Candidate.builtIn(
                        switch (target) {
                            case Value.Listed list -> List.of("take", "skip", "pieces");
                            case Value.RingOf ring -> ring.ring().isPool() ? List.of() : List.of("phase", "first");
                            case Value.SlotBytes bytes -> bytes.length() == null ? List.of("take", "skip") : List.of();
                            case Value.QueueOf queue -> List.of("serves");
                            default -> List.of();
                        })
                .map(Candidate::asFunction);
    }

    /** Visits the arguments of a faulty call for the sake of their names. */
    private static Value skip(CallExpr node, Env env) {
        Env inner = env.inquiry().isAsking() ? env : env.dead();
        node.getArguments().forEach(argument -> Expressions.lower(argument, Expected.UNKNOWN, inner));
        return new Value.Broken();
    }

    private static boolean hasArguments(CallExpr node, int count, Env env) {
        int given = node.getArguments().size();
        if (given != count) {
            env.fail(
                    CoreCode.TYPE_MISMATCH,
                    node,
                    "'%s' takes %s argument%s, not %s".formatted(node.getName(), count, count == 1 ? "" : "s", given));
        }
        return given == count;
    }

    private static Value lookUp(Mapping table, CallExpr node, Env env) {
        if (!hasArguments(node, table.keys().size(), env) && !env.inquiry().isAsking()) {
            return skip(node, env);
        }
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < Math.min(table.keys().size(), node.getArguments().size()); i++) {
            Variable key = table.keys().get(i);
            Expr argument = argument(table, key, node.getArguments().get(i), env);
            if (argument != null) {
                arguments.add(argument);
            }
        }
        if (arguments.size() < table.keys().size()) {
            return new Value.Broken();
        }
        ScalarType type = ScalarType.of(table.result());
        Expr result = Exprs.lookup(table, arguments);
        if (result instanceof Literal literal) {
            QueueParts queue = env.queue();
            if (queue != null) {
                queue.sites.add(literal, new Expr.Lookup(table, List.copyOf(arguments)));
            }
            return new Scalar(result, type);
        }
        boolean constant = arguments.stream().allMatch(Literal.class::isInstance);
        boolean partial = constant
                || table.rows().stream().anyMatch(row -> row.result() == null)
                || (env.place() == Place.WHEN && !Exprs.isTotal(table));
        if (partial && env.live() && !env.mayRefuse(env.span(node), "the map '" + table.name() + "'")) {
            return new Value.Broken();
        }
        return constant ? refused(type, table.result().range(), node, env) : new Scalar(result, type);
    }

    private static @Nullable Expr argument(Mapping table, Variable key, Expression node, Env env) {
        Target target = Target.of(key.name(), key.type(), table.origin());
        boolean isErrorCode = key.type() instanceof ValueType.Named named
                && named.enumeration().style() == Enumeration.Style.ERRORS;
        if (!isErrorCode) {
            return target.take(node, env);
        }
        // Any number can be an error code: the table's last row takes those that it does not name.
        Value value = Expressions.lower(node, Expected.of(target.type()), env);
        Expr code = Expressions.number(value, node, env);
        return code == null
                        || (value instanceof Scalar scalar
                                && !(scalar.type() instanceof ScalarType.Int)
                                && !target.accepts(scalar, node, env))
                ? null
                : code;
    }

    static Value invalid(InvalidExpr node, Expected expected, Env env) {
        ScalarType type = Objects.requireNonNullElse(expected.type(), new ScalarType.Int());
        return env.mayRefuse(env.span(node), "'invalid'")
                ? refused(type, Objects.requireNonNullElse(expected.range(), Range.BIT), node, env)
                : new Value.Broken();
    }

    /** Refuses here and now. The value that stands in is never used. */
    private static Value refused(ScalarType type, Range range, EObject node, Env env) {
        env.require(Expr.FALSE, node);
        return new Scalar(Exprs.literal(range.min()), type);
    }

    private static Value has(Expression operand, Env env) {
        QueueParts queue = env.queue();
        Value value = Expressions.lower(operand, Expected.NOTHING, env);
        if (value instanceof Value.Broken) {
            return value;
        }
        if (!(operand instanceof NameExpr name)
                || queue == null
                || queue.operands(name.getName()).isEmpty()) {
            return env.fail(CoreCode.TYPE_MISMATCH, operand, "'has' takes the name of an operand of the request");
        }
        if (env.body().kind == null) {
            return env.misplaced(operand, "'has'");
        }
        return new Scalar(Exprs.bool(!(value instanceof Value.Absent)), new ScalarType.Bool());
    }

    private static Value follows(Expression argument, Env env) {
        QueueParts queue = env.queue();
        if (queue == null || queue.requests == null || env.place() != Place.ENTRY) {
            return env.misplaced(argument.eContainer(), "'follows'");
        }
        Value value = Expressions.lower(argument, Expected.of(new ScalarType.Kind(queue.requests)), env);
        List<Literal> kinds = switch (value) {
            case Value.Family family -> family.kinds();
            case Scalar(Literal kind, ScalarType.Kind type) -> List.of(kind);
            default -> List.of();
        };
        if (kinds.isEmpty()) {
            return Expressions.reject(value, "a kind or a family of requests", argument, env);
        }
        return new Scalar(
                kinds.stream()
                        .<Expr>map(kind -> new Expr.Follows(kind.symbol()))
                        .reduce(Expr.FALSE, Exprs::or),
                new ScalarType.Bool());
    }

    private static Value checked(CallExpr node, Expected expected, Env env) {
        Expression argument = node.getArguments().getFirst();
        Value value = Expressions.lower(argument, expected.typeOnly(), env);
        if (value instanceof Value.Absent) {
            return value;
        }
        Expr operand = Expressions.number(value, argument, env);
        Range range = expected.range();
        if (operand == null
                || expected.unknown()
                || !env.mayRefuse(env.reporter().span(node, "name"), "'checked'")) {
            return new Value.Broken();
        }
        if (range == null) {
            return env.fail(
                    CoreCode.MISPLACED,
                    node,
                    "nothing says what 'checked' should check against",
                    "put it around the whole value that is assigned, or write a 'require'");
        }
        ScalarType type = ((Scalar) value).type();
        return operand instanceof Literal literal && !range.contains(literal.value())
                ? refused(type, range, node, env)
                : new Scalar(Exprs.checked(operand, range), type);
    }

    private static Value binary(Operator operator, Expression first, Expression second, Env env) {
        Expr left = Expressions.number(first, Expected.NOTHING, env);
        Expr right = Expressions.number(second, Expected.NOTHING, env);
        if (left == null || right == null) {
            return new Value.Broken();
        }
        if (operator == Operator.UNITS) {
            Operators.demandDivision(left, right, first, second, env);
        }
        return new Scalar(Exprs.binary(operator, left, right), new ScalarType.Int());
    }

    private static Value powerOfTwo(CallExpr node, Env env) {
        Expr operand = Expressions.number(node.getArguments().getFirst(), Expected.NOTHING, env);
        if (operand == null) {
            return new Value.Broken();
        }
        if (env.body().facts.of(operand).max().bitLength() > MAX_ROUNDED_BITS) {
            return env.fail(
                    QueueCode.TRUNCATION,
                    node,
                    "'power_of_two' takes a number of at most " + MAX_ROUNDED_BITS + " bits");
        }
        return new Scalar(Exprs.binary(Operator.POWER_OF_TWO, operand, Exprs.literal(1)), new ScalarType.Int());
    }

    private static Value method(CallExpr node, Env env) {
        Value target = Expressions.lower(node.getTarget(), Expected.NOTHING, env);
        if (target instanceof Value.Broken || target instanceof Value.Absent) {
            skip(node, env);
            return target;
        }
        String name = node.getName();
        if (methods(target).noneMatch(known -> known.name().equals(name))) {
            env.reporter()
                    .unresolved(
                            name,
                            env.reporter().span(node, "name"),
                            "function of " + target.describe(),
                            methods(target));
            return skip(node, env);
        }
        if (!hasArguments(node, 1, env)) {
            return skip(node, env);
        }
        if (target instanceof Value.QueueOf(QueueParts shared)) {
            return Completions.serves(shared, node, env);
        }
        if (target instanceof Value.SlotBytes bytes) {
            return Deliveries.narrow(bytes, node, env);
        }
        int most = name.equals("phase") ? 1 : Short.MAX_VALUE;
        Integer count = Expressions.constant(
                node.getArguments().getFirst(),
                name.equals("pieces") ? 1 : 0,
                most,
                "the argument of '" + name + "'",
                env);
        if (count == null) {
            return new Value.Broken();
        }
        if (target instanceof Value.Listed list) {
            return name.equals("pieces")
                    ? new Value.Pieces(list, count)
                    : list.with(
                            name.equals("take")
                                    ? new Items.Take(list.items(), count)
                                    : new Items.Skip(list.items(), count));
        }
        return onRing((Value.RingOf) target, count, node, env);
    }

    private static Value onRing(Value.RingOf owner, int argument, CallExpr node, Env env) {
        if (!isOwn(owner, env)) {
            return env.fail(
                    CoreCode.MISPLACED, node, "only the queue's own ring of entries has '" + node.getName() + "'");
        }
        if (node.getName().equals("first")) {
            return new Value.FirstBytes(argument);
        }
        return hasPhase(env)
                ? new Scalar(Appends.phase(argument == 1, env), new ScalarType.Int())
                : env.misplaced(node, "'phase'");
    }

    static boolean isOwn(Value.RingOf owner, Env env) {
        return !owner.ended()
                && owner.ring()
                        .name()
                        .equals(Objects.requireNonNull(env.queue()).ring().name());
    }

    static boolean hasPhase(Env env) {
        return switch (env.place()) {
            case ENTRY, FILLER, WHEN, COMPLETION -> true;
            case PUBLISH -> Objects.requireNonNull(env.queue()).requests != null;
            default -> false;
        };
    }
}
