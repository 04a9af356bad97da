package org.ringsmith.dsl.resolve.table;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.EnumMemberDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorRow;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.NameFindings;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.Values;
import org.ringsmith.dsl.syntax.Syntax;

/** Builds one enum, flag set or error table. */
public final class EnumResolver {
    private static final String VERBS_STATUS = "WcStatus";
    private static final String VERBS_FALLBACK = "general_err";

    private final Scope scope;
    private final Map<String, Enumeration.Member> byName = new LinkedHashMap<>();
    private final Map<Long, Enumeration.Member> byValue = new HashMap<>();

    public EnumResolver(Scope scope) {
        this.scope = scope;
    }

    public Enumeration resolve(EnumDecl decl) {
        Optional<BigInteger> next = Optional.of(decl.isFlags() ? BigInteger.ONE : BigInteger.ZERO);
        for (EnumMemberDecl member : decl.getMembers()) {
            Optional<BigInteger> value = member.getValue() == null ? next : evaluate(member.getValue());
            add(member.getName(), value, "", Syntax.origin(member));
            next = value.map(
                    last -> decl.isFlags() ? BigInteger.ONE.shiftLeft(last.bitLength()) : last.add(BigInteger.ONE));
        }
        return finish(
                decl,
                decl.isFlags() ? Enumeration.Style.FLAGS : Enumeration.Style.ENUM,
                decl.getMembers().isEmpty());
    }

    public @Nullable ErrorTable resolve(ErrorsDecl decl) {
        Enumeration statuses = statusType(decl).orElse(null);
        List<Mapping.Row> rows = new ArrayList<>();
        ErrorRow otherwise = null;
        for (ErrorRow row : decl.getRows()) {
            if (!row.isOtherwise()) {
                String text = Objects.requireNonNullElse(row.getText(), "");
                add(row.getName(), evaluate(row.getValue()), text, Syntax.origin(row))
                        .flatMap(code -> row(row, List.of(Values.of(code)), statuses))
                        .ifPresent(rows::add);
            } else if (otherwise == null) {
                otherwise = row;
            } else {
                scope.report(Finding.of(CoreCode.DUPLICATE_ROW, Syntax.span(row), "'else' has a row already")
                        .withRelated(Syntax.span(otherwise), "the first 'else'"));
            }
        }
        Enumeration codes =
                finish(decl, Enumeration.Style.ERRORS, decl.getRows().stream().allMatch(ErrorRow::isOtherwise));
        if (statuses == null) {
            return null;
        }
        (otherwise != null ? row(otherwise, List.of(), statuses) : fallback(decl, statuses)).ifPresent(rows::add);
        Variable key = new Variable("code", new ValueType.Named(codes), Origin.NONE);
        return new ErrorTable(
                codes,
                new Mapping(
                        decl.getName(), List.of(key), new ValueType.Named(statuses), List.copyOf(rows), codes.origin()),
                logNames(decl));
    }

    private List<String> logNames(ErrorsDecl decl) {
        Map<String, Span> seen = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < decl.getLogNames().size(); i++) {
            String name = decl.getLogNames().get(i).strip();
            Span span = Syntax.span(decl, "logNames", i);
            Span twin = seen.putIfAbsent(name.toLowerCase(Locale.ROOT).replaceAll("[\\s_]+", " "), span);
            if (name.chars().noneMatch(Character::isLetter)) {
                scope.report(Finding.of(CoreCode.EMPTY, span, "this name holds no word")
                        .withHelp("give the words that stand before the code in a log"));
            } else if (twin != null) {
                scope.report(Finding.of(CoreCode.DUPLICATE_NAME, span, "'" + name + "' is listed twice")
                        .withRelated(twin, "it stands here first"));
            } else {
                names.add(name);
            }
        }
        return List.copyOf(names);
    }

    private Optional<Enumeration> statusType(ErrorsDecl decl) {
        if (decl.getStatusType() == null) {
            return Optional.of(scope.libraryEnumeration(VERBS_STATUS));
        }
        Span use = Syntax.span(decl, "statusType");
        Optional<Enumeration> found = scope.enumeration(decl.getStatusType(), use);
        if (found.isEmpty()) {
            scope.unresolved(decl.getStatusType(), use, EnumDecl.class);
        }
        return found;
    }

    private Optional<Mapping.Row> row(ErrorRow row, List<Mapping.Value> codes, @Nullable Enumeration statuses) {
        Path status = row.getStatus();
        if (statuses == null) {
            return Optional.empty();
        }
        if (status == null) {
            Finding finding = Finding.of(
                            CoreCode.MISSING_STATUS,
                            Syntax.origin(row).name(),
                            "error '%s' (0x%x) has no status"
                                    .formatted(row.getName(), codes.getFirst().number()))
                    .withHelp("add '->' and a member of '" + statuses.name() + "'");
            Span end = Syntax.source(row).span(Edits.end(Syntax.span(row)), 0);
            scope.report(
                    isVerbs(statuses)
                            ? finding.withFix(Fix.replace("Map it to " + VERBS_FALLBACK, end, " -> " + VERBS_FALLBACK))
                            : finding);
            return Optional.empty();
        }
        List<Mapping.Pattern> patterns = List.of(new Mapping.Pattern(codes));
        List<String> segments = status.getSegments();
        if (segments.equals(List.of("invalid"))) {
            return Optional.of(new Mapping.Row(patterns, null, Syntax.origin(row)));
        }
        if (segments.size() > 2 || (segments.size() == 2 && !segments.getFirst().equals(statuses.name()))) {
            scope.error(
                    CoreCode.TYPE_MISMATCH,
                    Syntax.span(status),
                    "expected a member of '%s', not '%s'".formatted(statuses.name(), Syntax.dotted(status)));
            return Optional.empty();
        }
        if (segments.size() == 2) {
            scope.use(Syntax.span(status, "segments", 0), statuses.origin());
        }
        return Values.member(scope, statuses, segments.getLast(), Syntax.span(status, "segments", segments.size() - 1))
                .map(member -> new Mapping.Row(patterns, Values.of(member), Syntax.origin(row)));
    }

    /** A device can always report a code that its description lacks. */
    private Optional<Mapping.Row> fallback(ErrorsDecl decl, Enumeration statuses) {
        Optional<Enumeration.Member> general = statuses.member(VERBS_FALLBACK).filter(member -> isVerbs(statuses));
        String status = general.isPresent() ? VERBS_FALLBACK : "invalid";
        String row = "else -> " + status;
        scope.report(Finding.of(
                        CoreCode.MISSING_ELSE,
                        Syntax.origin(decl).name(),
                        "'%s' has no 'else', so a code that it does not list counts as %s"
                                .formatted(decl.getName(), status))
                .withFix(new Fix("Add '" + row + "'", List.of(Edits.append(decl, List.of(row))))));
        return Optional.of(new Mapping.Row(
                List.of(new Mapping.Pattern(List.of())), general.map(Values::of).orElse(null), Syntax.origin(decl)));
    }

    private static boolean isVerbs(Enumeration statuses) {
        return statuses.builtIn() && statuses.name().equals(VERBS_STATUS);
    }

    private Optional<BigInteger> evaluate(Expression value) {
        return scope.folder()
                .evaluate(
                        value,
                        name -> Optional.ofNullable(byName.get(name.getName())).map(earlier -> {
                            scope.use(Syntax.span(name), earlier.origin());
                            return Range.unsignedValue(earlier.value());
                        }));
    }

    private Optional<Enumeration.Member> add(String name, Optional<BigInteger> value, String text, Origin origin) {
        Enumeration.Member twin = byName.get(name);
        if (twin != null) {
            scope.report(NameFindings.duplicate(name, origin, twin.origin()));
            return Optional.empty();
        }
        if (value.isEmpty() || !Range.U64.contains(value.get())) {
            value.ifPresent(number -> scope.error(
                    CoreCode.OUT_OF_RANGE,
                    origin.name(),
                    "'%s' is %s, but a code is unsigned and has at most 64 bits".formatted(name, number)));
            scope.excuse(name);
            return Optional.empty();
        }
        Enumeration.Member member = new Enumeration.Member(name, value.get().longValue(), text, origin);
        byName.put(name, member);
        Enumeration.Member first = byValue.putIfAbsent(member.value(), member);
        if (first != null) {
            scope.report(Finding.of(
                            CoreCode.DUPLICATE_CODE,
                            origin.name(),
                            "'%s' and '%s' both have the code %s"
                                    .formatted(name, first.name(), Values.show(value.get())))
                    .withRelated(first.origin().name(), "'" + first.name() + "' has it first"));
        }
        return Optional.of(member);
    }

    private Enumeration finish(Declaration decl, Enumeration.Style style, boolean empty) {
        Origin origin = Syntax.origin(decl);
        if (empty) {
            scope.error(CoreCode.EMPTY, origin.name(), "'" + decl.getName() + "' has no members");
        }
        return new Enumeration(
                decl.getName(), style, List.copyOf(byName.values()), scope.isBuiltIn(origin.name()), origin);
    }
}
