package org.ringsmith.generator.plan.queue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Result;
import org.ringsmith.dsl.model.queue.Stmt;

/**
 * A completion queue's statements, taken apart into what {@code next()} does and what each accessor computes.
 *
 * @param checks what an entry must meet, whichever request it ends
 * @param ending null if completions end no requests
 * @param results each member's value in an entry that has passed the checks
 * @param key that of the queue that the entry is for, if it can be told
 */
public record CompletionPlan(
        List<Expr> checks,
        @Nullable Ending ending,
        Map<String, Expr> results,
        @Nullable Expr key,
        Ranges ranges) {

    /** Which request a completion ends. */
    public sealed interface Ending {
        /** All that it evaluates. */
        Stream<Expr> parts();
    }

    public record Choice(Expr condition, Ending then, Ending otherwise) implements Ending {
        @Override
        public Stream<Expr> parts() {
            return Stream.concat(Stream.of(condition), Stream.concat(then.parts(), otherwise.parts()));
        }
    }

    /**
     * Ends requests of one queue.
     *
     * @param checks those that need the request or its queue
     * @param tail the slot that the device has read up to, or -1 where the entry does not say
     */
    public record Retire(Stmt.Ends ends, List<Expr> checks, Expr tail) implements Ending {
        @Override
        public Stream<Expr> parts() {
            return Stream.concat(Stream.of(ends.key(), ends.position(), tail), checks.stream());
        }
    }

    public static final Expr NO_TAIL = Exprs.literal(-1);

    public static CompletionPlan of(CompletionQueue queue) {
        List<Stmt> body = new ResultInliner(queue.result()).inline(queue.body());
        Ranges ranges = Geometry.ranges(queue);
        List<Expr> conditions = Refusals.of(body);
        List<Expr> late = conditions.stream().filter(Refusals::isLate).toList();
        Expr tail = valueOf(body, NO_TAIL, stmt -> stmt instanceof Stmt.SetTail set ? set.slot() : null);
        Ending ending = ending(body, late, tail, ranges);
        List<Expr> checks = conditions.stream()
                .filter(condition -> ending == null || !Refusals.isLate(condition))
                .flatMap(condition -> Refusals.conjuncts(Simplifier.simplify(condition, ranges)))
                .distinct()
                .toList();
        Ranges checked = ranges;
        for (Expr check : checks) {
            checked = checked.assuming(check);
        }
        Map<String, Expr> results = new LinkedHashMap<>();
        for (Variable member : queue.result().members()) {
            Expr value = valueOf(
                    body,
                    Expr.FALSE,
                    stmt -> stmt instanceof Stmt.SetResult set && set.member().equals(member.name())
                            ? set.value()
                            : null);
            results.put(member.name(), Simplifier.simplify(value, checked));
        }
        Expr key = ending != null ? keyOf(ending) : queue.result().builtIn() ? results.get("qp_num") : null;
        return new CompletionPlan(checks, ending, results, key, ranges);
    }

    private static Expr keyOf(Ending ending) {
        return switch (ending) {
            case Retire retire -> retire.ends().key();
            case Choice choice ->
                Exprs.conditional(choice.condition(), keyOf(choice.then()), keyOf(choice.otherwise()));
        };
    }

    private static @Nullable Ending ending(List<Stmt> body, List<Expr> late, Expr tail, Ranges ranges) {
        Ending later = null;
        for (Stmt stmt : body.reversed()) {
            if (stmt instanceof Stmt.Ends ends) {
                List<Expr> checks = late.stream()
                        .flatMap(condition -> Refusals.conjuncts(Simplifier.simplify(condition, ranges)))
                        .toList();
                Stmt.Ends simplified = (Stmt.Ends) Rewrites.map(List.of(ends), e -> Simplifier.simplify(e, ranges))
                        .getFirst();
                later = new Retire(simplified, checks, Simplifier.simplify(tail, ranges));
            } else if (stmt instanceof Stmt.If branch) {
                Expr condition = Simplifier.simplify(branch.condition(), ranges);
                Ending then = ending(branch.then(), late, tail, ranges.assuming(condition));
                Ending otherwise = ending(branch.otherwise(), late, tail, ranges.assuming(Exprs.not(condition)));
                later = either(condition, then == null ? later : then, otherwise == null ? later : otherwise);
            }
        }
        return later;
    }

    /** A branch with no ending is one that the checks have ruled out. */
    private static @Nullable Ending either(Expr condition, @Nullable Ending then, @Nullable Ending otherwise) {
        if (then == null || otherwise == null) {
            return then == null ? otherwise : then;
        }
        return then.equals(otherwise) ? then : new Choice(condition, then, otherwise);
    }

    /** What the last of the statements that {@code assigned} picks gives, over all paths. */
    private static Expr valueOf(List<Stmt> body, Expr before, Function<Stmt, @Nullable Expr> assigned) {
        Expr value = before;
        for (Stmt stmt : body) {
            if (stmt instanceof Stmt.If branch) {
                Expr then = valueOf(branch.then(), value, assigned);
                Expr otherwise = valueOf(branch.otherwise(), value, assigned);
                value = merge(branch, then, otherwise);
            } else {
                value = Objects.requireNonNullElse(assigned.apply(stmt), value);
            }
        }
        return value;
    }

    private static Expr merge(Stmt.If branch, Expr then, Expr otherwise) {
        return then.equals(otherwise) ? then : Simplifier.choose(branch.condition(), then, otherwise);
    }

    /** Replaces each read of a result by its value, and requires a result that is an enum to be one of its members. */
    private static final class ResultInliner {
        private final Result result;
        private Map<String, Expr> values = new HashMap<>();

        ResultInliner(Result result) {
            this.result = result;
        }

        List<Stmt> inline(List<Stmt> body) {
            List<Stmt> inlined = new ArrayList<>();
            for (Stmt stmt : body) {
                if (stmt instanceof Stmt.If branch) {
                    inlined.add(inline(branch));
                    continue;
                }
                Stmt changed = Rewrites.rewrite(List.of(stmt), this::resolve).getFirst();
                inlined.add(changed);
                if (changed instanceof Stmt.SetResult set) {
                    values.put(set.member(), set.value());
                    inlined.add(new Stmt.Require(isMember(set.member(), set.value())));
                }
            }
            return inlined;
        }

        private Stmt inline(Stmt.If branch) {
            Expr condition = ExprTree.rewrite(branch.condition(), this::resolve);
            Map<String, Expr> before = new HashMap<>(values);
            List<Stmt> then = inline(branch.then());
            Map<String, Expr> afterThen = values;
            values = before;
            Stmt.If inlined = new Stmt.If(condition, then, inline(branch.otherwise()));
            for (Variable member : result.members()) {
                String name = member.name();
                values.put(
                        name,
                        merge(
                                inlined,
                                afterThen.getOrDefault(name, Expr.FALSE),
                                values.getOrDefault(name, Expr.FALSE)));
            }
            return inlined;
        }

        private Expr resolve(Expr expr) {
            return expr instanceof Expr.Input input && input.source() == Expr.Source.RESULT
                    ? values.getOrDefault(input.name(), Expr.FALSE)
                    : expr;
        }

        private Expr isMember(String name, Expr value) {
            for (Variable member : result.members()) {
                if (member.name().equals(name)
                        && member.type() instanceof ValueType.Named(Enumeration type)
                        && type.style() != Enumeration.Style.FLAGS
                        && !(value instanceof Expr.Lookup)) {
                    return Exprs.oneOf(
                            value,
                            type.members().stream()
                                    .map(code -> Exprs.literal(Range.unsignedValue(code.value())))
                                    .toList());
                }
            }
            return Expr.TRUE;
        }
    }
}
