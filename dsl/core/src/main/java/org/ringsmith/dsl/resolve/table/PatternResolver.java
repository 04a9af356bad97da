package org.ringsmith.dsl.resolve.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.Choice;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Guard;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.PatternDecl;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.Values;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** The patterns before the arrow of a map's row or a tagged alternative. */
public final class PatternResolver {
    private final Scope scope;

    public PatternResolver(Scope scope) {
        this.scope = scope;
    }

    /** One pattern for each key; empty once a fault is reported. */
    public Optional<List<Mapping.Pattern>> resolve(Guard guard, List<ValueType> keys) {
        if (guard.isOtherwise()) {
            return Optional.of(Collections.nCopies(keys.size(), new Mapping.Pattern(List.of())));
        }
        if (guard.getPatterns().size() != keys.size() && !scope.inquiry().isAsking()) {
            scope.error(
                    CoreCode.TYPE_MISMATCH,
                    Syntax.span(guard),
                    "expected as many patterns as keys (%s), not %s"
                            .formatted(keys.size(), guard.getPatterns().size()));
            return Optional.empty();
        }
        List<Mapping.Pattern> patterns = new ArrayList<>();
        for (int i = 0; i < Math.min(keys.size(), guard.getPatterns().size()); i++) {
            pattern(guard.getPatterns().get(i), keys.get(i)).ifPresent(patterns::add);
        }
        return patterns.size() == keys.size() ? Optional.of(List.copyOf(patterns)) : Optional.empty();
    }

    private Optional<Mapping.Pattern> pattern(PatternDecl pattern, ValueType type) {
        Map<Long, Mapping.Value> values = new LinkedHashMap<>();
        boolean any = false;
        boolean sound = true;
        for (Choice choice : pattern.getChoices()) {
            List<Mapping.Value> chosen = choice.isAny() ? List.of() : values(choice, type);
            any |= choice.isAny();
            sound &= choice.isAny() || !chosen.isEmpty();
            chosen.forEach(value -> values.putIfAbsent(value.number(), value));
        }
        return sound
                ? Optional.of(new Mapping.Pattern(any ? List.of() : List.copyOf(values.values())))
                : Optional.empty();
    }

    /** Empty once a fault is reported. */
    private List<Mapping.Value> values(Choice choice, ValueType type) {
        if (choice.getLast() != null) {
            return range(choice, type);
        }
        return type instanceof ValueType.Kind kind
                ? kinds(choice.getValue(), kind.requests())
                : Values.of(scope, choice.getValue(), type).stream().toList();
    }

    private List<Mapping.Value> range(Choice choice, ValueType type) {
        if (!(type instanceof ValueType.Int)) {
            scope.error(CoreCode.TYPE_MISMATCH, Syntax.span(choice), "only integers can be matched by a range");
            return List.of();
        }
        Mapping.Value first = Values.of(scope, choice.getValue(), type).orElse(null);
        Mapping.Value last = Values.of(scope, choice.getLast(), type).orElse(null);
        if (first == null || last == null) {
            return List.of();
        }
        boolean signed = type.range().min().signum() < 0;
        if (signed ? first.number() > last.number() : Long.compareUnsigned(first.number(), last.number()) > 0) {
            scope.report(Values.reversed(choice.getValue(), choice.getLast()));
            return List.of();
        }
        long steps = last.number() - first.number();
        if (Long.compareUnsigned(steps, Limits.RANGE_VALUES) >= 0
                || !scope.session().mapSteps.take(steps)) {
            scope.report(Finding.of(
                            CoreCode.LIMIT,
                            Syntax.span(choice),
                            "ranges in patterns are limited to %s values each and %s in all"
                                    .formatted(Limits.RANGE_VALUES, Limits.MAP_STEPS))
                    .withHelp("leave the widest range to 'else'"));
            return List.of();
        }
        return LongStream.rangeClosed(0, steps)
                .mapToObj(i -> new Mapping.Value(first.number() + i, ""))
                .toList();
    }

    private List<Mapping.Value> kinds(Expression expression, Requests requests) {
        String name;
        if (expression instanceof NameExpr bare) {
            name = bare.getName();
        } else if (expression instanceof MemberExpr member
                && member.getTarget() instanceof NameExpr qualifier
                && qualifier.getName().equals(requests.name())) {
            scope.requests(requests.name(), Syntax.span(qualifier));
            name = member.getName();
        } else {
            Values.mismatch(scope, expression, "a request of '" + requests.name() + "'");
            return List.of();
        }
        Span use = Syntax.span(expression, "name");
        List<Requests.Kind> kinds = requests.kinds();
        if (!scope.session().mapSteps.take(kinds.size())) {
            scope.error(
                    CoreCode.LIMIT,
                    use,
                    "checking the maps takes more than the limit of " + Limits.MAP_STEPS + " steps");
            return List.of();
        }
        List<Mapping.Value> matched = IntStream.range(0, kinds.size())
                .filter(i -> kinds.get(i).name().equals(name)
                        || kinds.get(i).families().contains(name))
                .mapToObj(i -> new Mapping.Value(i, kinds.get(i).name()))
                .toList();
        if (matched.isEmpty()) {
            scope.unresolved(
                    name,
                    use,
                    "request of '" + requests.name() + "'",
                    kinds.stream()
                            .flatMap(kind -> Stream.concat(Stream.of(kind.name()), kind.families().stream()))
                            .map(each -> new Candidate(
                                    each,
                                    RequestsResolver.origin(scope, requests, each)
                                            .orElse(Origin.NONE))));
        }
        RequestsResolver.origin(scope, requests, name).ifPresent(origin -> scope.use(use, origin));
        return matched;
    }
}
