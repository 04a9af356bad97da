package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.Part;
import org.ringsmith.dsl.diff.question.Script;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.run.CreationRule;

/** Puts differences into words, with the old and the new rule side by side. */
record Wording(Part part, Outcome old, Outcome now) {
    private static final String REQUIRES = "it requires ";

    static String ofBranch(Expr condition) {
        return "if " + ExprText.of(condition);
    }

    /** Just one version refuses. */
    Difference ofRefusal(boolean isNew, Outcome.Rule refusal) {
        Symptom symptom = isNew ? Symptom.REFUSES_MORE : Symptom.ACCEPTS_MORE;
        String start = isNew ? "refuses what it accepted" : "accepts what it refused";
        String reason = refusal.text();
        String own = isNew ? "refused: " + reason : "";
        String other = isNew ? "" : "refused: " + reason;
        if (!reason.startsWith(REQUIRES) || requirements(!isNew).contains(reason)) {
            return withRules(
                    symptom,
                    start + (isNew ? ", because " : " because ") + reason,
                    refusal.inputs(),
                    refusal.source(),
                    other,
                    own);
        }
        String rule = reason.substring(REQUIRES.length());
        String text = counterpart(reason, isNew)
                .map(each -> each.substring(REQUIRES.length()))
                .map(each -> "it required " + (isNew ? each : rule) + ", and now requires " + (isNew ? rule : each))
                .orElse((isNew ? "it now requires " : "it no longer requires ") + rule);
        return new Difference(
                symptom, start + ": " + text, refusal.inputs(), isNew ? refusal.source() : Span.NONE, other, own);
    }

    /** Of the requirements that only the other version has, the one that shares most words with this. */
    private Optional<String> counterpart(String requirement, boolean isNew) {
        List<String> own = requirements(isNew);
        Set<String> words = wordsOf(requirement);
        ToLongFunction<String> shared =
                other -> wordsOf(other).stream().filter(words::contains).count();
        return requirements(!isNew).stream()
                .filter(other -> other.startsWith(REQUIRES) && !own.contains(other) && shared.applyAsLong(other) > 0)
                .max(Comparator.comparingLong(shared));
    }

    private static Set<String> wordsOf(String requirement) {
        return Stream.of(requirement.substring(REQUIRES.length()).split("[^\\w.]+"))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toSet());
    }

    private List<String> requirements(boolean isNew) {
        Script script = part.script(isNew);
        return Stream.concat(
                        script.rules().stream().map(CreationRule::failure),
                        ExprTree.statements(script.body())
                                .flatMap(stmt -> stmt instanceof Stmt.Require(Expr condition) && !Exprs.is(condition, 0)
                                        ? Stream.of(REQUIRES + ExprText.of(condition))
                                        : Stream.empty()))
                .toList();
    }

    Difference ofWrites(List<Outcome.Write> olds, List<Outcome.Write> news) {
        String was = list(olds);
        String is = list(news);
        return withRules(
                Symptom.WRITES_OTHERS,
                was.equals(is) ? "writes other bytes in " + is : "wrote " + was + ", writes " + is,
                Set.of(),
                Span.NONE,
                "",
                "");
    }

    /** {@code type} is null for a field, whose bytes are shown. */
    Difference ofValues(
            Symptom symptom,
            Outcome.@Nullable Value was,
            Outcome.@Nullable Value is,
            Pairing.@Nullable Pair<ValueType> type) {
        String before = was == null ? "not set" : ExprText.of(was.expr());
        String after = is == null ? "not set" : ExprText.of(is.expr());
        Set<String> inputs = new LinkedHashSet<>();
        Stream.of(is, was).filter(Objects::nonNull).forEach(value -> inputs.addAll(value.inputs()));
        Span source = is == null ? Span.NONE : is.source();
        String gave = type == null ? "" : spell(symptom.subject(), was, type.before());
        String gives = type == null ? "" : spell(symptom.subject(), is, type.after());
        return before.equals(after)
                ? withRules(
                        symptom, "is still " + after + ", which now comes out differently", inputs, source, gave, gives)
                : withRules(symptom, "was " + before + ", is " + after, inputs, source, gave, gives);
    }

    private static String spell(String subject, Outcome.@Nullable Value value, ValueType type) {
        if (value == null) {
            return subject + " is not set";
        }
        return subject + " = "
                + (value.expr() instanceof Expr.Literal literal
                                && value.number().bitLength() > Long.SIZE / 2
                                && !literal.symbol().isEmpty()
                        ? literal.symbol()
                        : spell(type, value.number()));
    }

    /** As {@code show} takes it. */
    static String spell(ValueType type, BigInteger value) {
        Optional<String> name = switch (type) {
            case ValueType.Bool bool -> Optional.of(String.valueOf(value.signum() != 0));
            case ValueType.Named(Enumeration codes) ->
                codes.member(value.longValue()).map(Enumeration.Member::name);
            case ValueType.Kind(Requests requests) ->
                Optional.of(requests.kinds().get(value.intValue()).name());
            default -> Optional.empty();
        };
        return name.orElse(ExprText.of(Exprs.literal(value)));
    }

    /** Adds the first branch or list that each run met and the other version does not have. */
    private Difference withRules(
            Symptom symptom, String text, Set<String> inputs, Span source, String gave, String gives) {
        Optional<Outcome.Rule> was = firstOwnRule(old, part.after());
        Optional<Outcome.Rule> is = firstOwnRule(now, part.before());
        Set<String> all = new LinkedHashSet<>(inputs);
        Stream.of(is, was).flatMap(Optional::stream).forEach(rule -> all.addAll(rule.inputs()));
        String rules = was.map(rule -> "; the old rule is '" + rule.text() + "'")
                        .orElse("")
                + is.map(rule -> (was.isEmpty() ? "; the new rule" : ", and the new one") + " is '" + rule.text() + "'")
                        .orElse("");
        return new Difference(
                symptom,
                text + rules,
                all,
                is.map(Outcome.Rule::source)
                        .filter(span -> !span.equals(Span.NONE))
                        .orElse(source),
                gave,
                gives);
    }

    private static Optional<Outcome.Rule> firstOwnRule(Outcome outcome, Script other) {
        Set<String> others = ExprTree.statements(other.body())
                .map(stmt -> switch (stmt) {
                    case Stmt.If<?> branch -> ofBranch(branch.condition());
                    case EntryStmt.For loop -> ExprText.of(loop.items());
                    case EntryStmt.Copy copy -> ExprText.of(copy.bytes());
                    default -> "";
                })
                .collect(Collectors.toSet());
        return outcome.rules.stream()
                .filter(rule -> !other.body().isEmpty() && !others.contains(rule.text()))
                .findFirst();
    }

    /** As in {@code Header + 2 × Buffer}. */
    private static String list(List<Outcome.Write> writes) {
        List<String> texts = new ArrayList<>();
        for (int first = 0, end = 0; first < writes.size(); first = end) {
            String text = writes.get(first).text();
            while (end < writes.size() && writes.get(end).text().equals(text)) {
                end++;
            }
            texts.add(end - first == 1 ? text : (end - first) + " × " + text);
        }
        return texts.isEmpty() ? "nothing" : String.join(" + ", texts);
    }
}
