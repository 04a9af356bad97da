package org.ringsmith.dsl.resolve.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.InvalidExpr;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.MapRowDecl;
import org.ringsmith.dsl.grammar.wqe.PatternDecl;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.Values;
import org.ringsmith.dsl.syntax.Syntax;

/** Builds one map, and checks that each case has one row. */
public final class MapResolver {
    private static final int CASES_NAMED = 8;

    private final Scope scope;
    private final MapDecl decl;
    private final List<Mapping.Row> rows = new ArrayList<>();
    private final List<MapRowDecl> rowDecls = new ArrayList<>();

    public MapResolver(Scope scope, MapDecl decl) {
        this.scope = scope;
        this.decl = decl;
    }

    public @Nullable Mapping resolve() {
        Origin origin = Syntax.origin(decl);
        if (decl.getParameters().size() > Limits.MAP_KEYS) {
            scope.error(CoreCode.LIMIT, origin.name(), "more keys than the limit of " + Limits.MAP_KEYS);
            return null;
        }
        List<Variable> keys = Parameters.resolve(scope, decl.getParameters(), false).stream()
                .filter(key -> key.type() instanceof ValueType.Kind
                        || isScalar(key.type(), key.origin().name()))
                .toList();
        ValueType result = scope.type(decl.getResultType())
                .filter(type -> isScalar(type, Syntax.span(decl.getResultType())))
                .orElse(null);
        if (result == null || keys.size() < decl.getParameters().size()) {
            return null;
        }
        List<ValueType> types = keys.stream().map(Variable::type).toList();
        for (MapRowDecl row : decl.getRows()) {
            Mapping.Value value = row.getValue() instanceof InvalidExpr
                    ? null
                    : Values.of(scope, row.getValue(), result).orElse(null);
            new PatternResolver(scope).resolve(row.getGuard(), types).ifPresent(patterns -> {
                rows.add(new Mapping.Row(patterns, value, Syntax.origin(row)));
                rowDecls.add(row);
            });
        }
        check(types, origin);
        return new Mapping(decl.getName(), keys, result, List.copyOf(rows), origin);
    }

    private boolean isScalar(ValueType type, Span span) {
        if (type instanceof ValueType.Int || type instanceof ValueType.Bool || type instanceof ValueType.Named) {
            return true;
        }
        scope.error(
                CoreCode.TYPE_MISMATCH,
                span,
                "a map goes from enums, integers, bools or requests to an enum, an integer or a bool");
        return false;
    }

    private void check(List<ValueType> types, Origin origin) {
        RowCoverage coverage = new RowCoverage(types, rows, scope.session().mapSteps);
        if (coverage.gaveUp()) {
            scope.error(
                    CoreCode.LIMIT,
                    origin.name(),
                    "checking '%s' takes more than the limit of %s steps".formatted(decl.getName(), Limits.MAP_STEPS));
            return;
        }
        Map<Long, Integer> cases = new HashMap<>();
        int firstElse = -1;
        for (int i = 0; i < rows.size(); i++) {
            boolean isElse = rowDecls.get(i).getGuard().isOtherwise();
            if (isElse && firstElse >= 0) {
                reportRow(CoreCode.DUPLICATE_ROW, i, "'else' has a row already", firstElse, true);
            } else if (isElse) {
                // Never unreachable: it keeps the map whole when a later generation adds codes.
                firstElse = i;
            } else {
                checkRow(i, coverage, cases);
            }
        }
        // A row with a fault may be the one that seems to be missing.
        if (!coverage.missing().isEmpty() && rows.size() == decl.getRows().size()) {
            reportMissing(coverage.missing(), origin);
        }
    }

    private void checkRow(int index, RowCoverage coverage, Map<Long, Integer> cases) {
        List<Mapping.Pattern> patterns = rows.get(index).patterns();
        List<PatternDecl> written = rowDecls.get(index).getGuard().getPatterns();
        boolean dead = !coverage.isReachable(index);
        if (patterns.size() == 1 && isSpelledOut(written.getFirst(), patterns.getFirst())) {
            for (Mapping.Value value : patterns.getFirst().values()) {
                Integer first = cases.putIfAbsent(value.number(), index);
                if (first != null) {
                    String name = value.name().isEmpty() ? Long.toUnsignedString(value.number()) : value.name();
                    reportRow(CoreCode.DUPLICATE_ROW, index, "'" + name + "' has a row already", first, dead);
                    return;
                }
            }
        }
        if (dead) {
            int earlier = coverage.shadowOf(index);
            String guard = written.stream().map(Syntax::text).collect(Collectors.joining(", "));
            if (rows.get(earlier).patterns().equals(patterns)) {
                reportRow(CoreCode.DUPLICATE_ROW, index, "'" + guard + "' has a row already", earlier, true);
            } else {
                reportRow(
                        CoreCode.UNREACHABLE_ROW,
                        index,
                        "the row for '" + guard + "' is never reached: earlier rows take all its cases",
                        earlier,
                        true);
            }
        }
    }

    /** Whether each value is named by itself, and not by a range or a family that may overlap others on purpose. */
    private static boolean isSpelledOut(PatternDecl written, Mapping.Pattern pattern) {
        return written.getChoices().size() == pattern.values().size()
                && IntStream.range(0, pattern.values().size())
                        .allMatch(i -> Syntax.text(written.getChoices().get(i))
                                .endsWith(pattern.values().get(i).name()));
    }

    private void reportRow(CoreCode code, int index, String message, int earlier, boolean removable) {
        Finding finding = Finding.of(code, Syntax.span(rowDecls.get(index)), message)
                .withRelated(Syntax.span(rowDecls.get(earlier)), "this row comes first");
        scope.report(
                removable
                        ? finding.withFix(new Fix("Remove the row", List.of(Edits.remove(rowDecls.get(index)))))
                        : finding);
    }

    private void reportMissing(List<List<String>> missing, Origin origin) {
        List<String> guards =
                missing.stream().map(cells -> String.join(", ", cells)).toList();
        String named = missing.stream()
                .limit(CASES_NAMED)
                .map(cells -> cells.size() == 1 ? "'" + cells.getFirst() + "'" : "(" + String.join(", ", cells) + ")")
                .collect(Collectors.joining(", "));
        boolean onlyOthers = missing.stream().allMatch(cells -> cells.stream().allMatch("_"::equals));
        String message = "'" + decl.getName() + "' has no row for "
                + (onlyOthers ? "the other values" : named + (missing.size() > CASES_NAMED ? " and more" : ""));
        Finding finding = Finding.of(CoreCode.MISSING_ROW, origin.name(), message)
                .withHelp("add the rows, or 'else -> invalid' to refuse these cases");
        if (!onlyOthers && missing.size() < RowCoverage.MAX_MISSING) {
            finding = finding.withFix(new Fix(
                    "Add the missing rows",
                    List.of(Edits.append(
                            decl,
                            guards.stream().map(guard -> guard + " -> invalid").toList()))));
        }
        scope.report(finding.withFix(
                new Fix("Add 'else -> invalid'", List.of(Edits.append(decl, List.of("else -> invalid"))))));
    }
}
