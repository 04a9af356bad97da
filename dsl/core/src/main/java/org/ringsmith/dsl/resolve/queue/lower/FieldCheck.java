package org.ringsmith.dsl.resolve.queue.lower;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.syntax.SourceText;
import org.ringsmith.dsl.syntax.Syntax;

/** Checks that a write sets every field, and exactly one alternative of each union. */
public final class FieldCheck {
    private final FieldNames names;
    private final List<Field> fields;
    private final Map<String, EObject> sites;
    private final BlockStmt body;
    private final Span target;
    private final Env env;

    FieldCheck(FieldNames names, Map<String, EObject> sites, BlockStmt body, Span target, Env env) {
        this.names = names;
        this.fields = names.fields();
        this.sites = sites;
        this.body = body;
        this.target = target;
        this.env = env;
    }

    /** Which alternative of the union the field lies in, or -1. */
    public static int alternative(Field field, String union) {
        return field.choices().stream()
                .filter(choice -> choice.union().equals(union))
                .mapToInt(Field.Choice::alternative)
                .findFirst()
                .orElse(-1);
    }

    /** The first alternative that takes no value, or -1. */
    static int defaultAlternative(List<Field> fields, String union) {
        Map<Integer, Boolean> needsValue = new TreeMap<>();
        fields.forEach(field -> needsValue.merge(alternative(field, union), needsValue(field), Boolean::logicalOr));
        needsValue.remove(-1);
        return needsValue.entrySet().stream()
                .filter(each -> !each.getValue())
                .mapToInt(Map.Entry::getKey)
                .findFirst()
                .orElse(-1);
    }

    private static boolean needsValue(Field field) {
        return field.isScalar() && field.fixed() == null;
    }

    void check(Set<BitSet> outcomes, boolean mayOmit) {
        Set<Field> unset = new LinkedHashSet<>();
        Map<String, Field> emptyUnions = new LinkedHashMap<>();
        for (BitSet outcome : outcomes) {
            env.reporter().budget().spend(fields.size() / 8, body);
            Map<String, Field> chosen = chosen(outcome);
            for (int i = outcome.nextClearBit(0); i < fields.size() && !mayOmit; i = outcome.nextClearBit(i + 1)) {
                if (needsValue(fields.get(i))) {
                    classify(fields.get(i), chosen, unset, emptyUnions);
                }
            }
        }
        if (!unset.isEmpty()) {
            reportUnset(unset);
        }
        emptyUnions.keySet().stream()
                .filter(union -> defaultAlternative(fields, union) < 0)
                .forEach(this::reportEmpty);
    }

    /** For each union, a field that is set in it. */
    private Map<String, Field> chosen(BitSet outcome) {
        Map<String, Field> chosen = new HashMap<>();
        outcome.stream().mapToObj(fields::get).forEach(field -> {
            for (Field.Choice choice : field.choices()) {
                Field first = chosen.putIfAbsent(choice.union(), field);
                if (first != null && alternative(first, choice.union()) != choice.alternative()) {
                    env.hold(Finding.of(
                                    QueueCode.SET_TWICE,
                                    site(field),
                                    "'%s' and '%s' are alternatives of one union, and both are set"
                                            .formatted(first.name(), field.name()))
                            .withRelated(site(first), "the other is set here"));
                }
            }
        });
        return chosen;
    }

    private Span site(Field field) {
        return env.span(Objects.requireNonNull(sites.get(field.path())));
    }

    private static void classify(
            Field field, Map<String, Field> chosen, Set<Field> unset, Map<String, Field> emptyUnions) {
        for (Field.Choice choice : field.choices()) {
            Field witness = chosen.get(choice.union());
            if (witness == null) {
                emptyUnions.putIfAbsent(choice.union(), field);
            }
            if (witness == null || alternative(witness, choice.union()) != choice.alternative()) {
                return;
            }
        }
        unset.add(field);
    }

    private void reportUnset(Set<Field> unset) {
        List<String> shown =
                unset.stream().map(field -> names.shortName(field.path())).toList();
        boolean sometimes = unset.stream().anyMatch(field -> sites.containsKey(field.path()));
        String message = "%s of '%s' %s not set%s"
                .formatted(
                        Reporter.names(shown),
                        names.layout().name(),
                        shown.size() == 1 ? "is" : "are",
                        sometimes ? " on every path" : "");
        Finding finding = Finding.of(QueueCode.UNSET_FIELD, target, message)
                .withHelp("set every field, even to 0")
                .withRelated(unset.iterator().next().origin().name(), "declared here");
        env.hold(sometimes ? finding : finding.withFix(setToZero(unset)));
    }

    private Fix setToZero(Set<Field> unset) {
        SourceText source = Syntax.source(body);
        Span block = env.span(body);
        int close = block.offset() + block.length() - 1;
        String indent = source.newline() + source.indent(source.lineAt(close));
        StringBuilder text = new StringBuilder();
        for (Field field : unset) {
            String assignment = names.shortName(field.path()) + " = " + zero(field);
            text.append(source.startsLine(close) ? "  " + assignment + indent : " " + assignment + " ");
        }
        return Fix.replace("Set the missing fields", source.span(close, 0), text.toString());
    }

    private static String zero(Field field) {
        Enumeration type = field.type();
        if (type != null
                && type.style() != Enumeration.Style.FLAGS
                && !type.members().isEmpty()) {
            return type.members().getFirst().name();
        }
        return Long.toString(field.encoding().bias());
    }

    private void reportEmpty(String union) {
        List<String> members = fields.stream()
                .filter(field -> alternative(field, union) >= 0)
                .map(field -> names.shortName(field.path()))
                .toList();
        env.hold(Finding.of(
                        QueueCode.UNSET_FIELD,
                        target,
                        "the union of %s in '%s' is not set on every path"
                                .formatted(
                                        Reporter.names(members), names.layout().name()))
                .withHelp("set one alternative, even to 0"));
    }

    /** Finds an alternative that is written while the same write gives the tag another meaning. */
    public static void demandTags(
            FieldNames names, List<Stmt.Assignment> assignments, Map<String, EObject> sites, Env env) {
        for (Stmt.Assignment assignment : assignments) {
            EObject site = sites.get(assignment.field().path());
            for (Field.Choice choice : assignment.field().choices()) {
                Stmt.Assignment tag = assignments.stream()
                        .filter(each -> each.field().path().equals(choice.tagPath()))
                        .findFirst()
                        .orElse(null);
                if (site == null || tag == null) {
                    continue;
                }
                Expr selected = names.selects(choice, tag.value());
                String message = "'%s' is set, but '%s' selects another alternative"
                        .formatted(assignment.field().name(), tag.field().name());
                env.add(new DraftStep.Demand(
                        Exprs.and(env.guard(), assignment.guard()),
                        false,
                        facts -> facts.isFalse(selected)
                                ? Optional.of(Finding.of(QueueCode.WRONG_ALTERNATIVE, env.span(site), message))
                                : Optional.empty()));
            }
        }
    }
}
