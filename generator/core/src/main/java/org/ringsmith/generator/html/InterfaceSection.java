package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;
import static org.ringsmith.generator.html.Page.code;
import static org.ringsmith.generator.html.Page.link;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Remark;
import org.ringsmith.dsl.model.device.Remark.Kind;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Result;

/** The part of a reference page that says what queues are made from, what they take and what they give. */
final class InterfaceSection {
    private final Page page;
    private final Notation notation;
    private final Remarks remarks;

    InterfaceSection(Page page, Notation notation, Remarks remarks) {
        this.page = page;
        this.notation = notation;
        this.remarks = remarks;
    }

    void requests(Requests requests) {
        remarks.introduce(requests.name(), requests.origin());
        page.table(
                List.of("Kind", "Families", "Description"),
                requests.kinds().stream()
                        .map(kind -> List.of(
                                code(kind.name()),
                                code(String.join(", ", kind.families())),
                                Prose.blocks(kind.origin().doc())))
                        .toList());
        remarks.inner(requests.name(), "");
        Map<List<String>, List<String>> kindsOfOperand = new LinkedHashMap<>();
        for (Requests.Kind kind : requests.kinds()) {
            declarations(kind.operands())
                    .forEach((operand, doc) -> kindsOfOperand
                            .computeIfAbsent(List.of(operand, doc), key -> new ArrayList<>())
                            .add(kind.name()));
        }
        List<List<String>> rows = new ArrayList<>();
        kindsOfOperand.forEach((operand, kinds) -> rows.add(List.of(
                declaration(operand.getFirst()),
                kinds.size() == requests.kinds().size() ? "all" : code(String.join(", ", kinds)),
                Prose.blocks(operand.getLast()))));
        page.table(List.of("Operand", "Kinds", "Description"), rows);
    }

    /** The operands as a description declares them, each with its doc comment: the parts of a destination are one. */
    static Map<String, String> declarations(List<Variable> operands) {
        Map<String, String> docs = new LinkedHashMap<>();
        for (Variable operand : operands) {
            String whole = Destination.operandOf(operand.name());
            docs.putIfAbsent(
                    whole == null ? FieldText.declaration(operand) : whole + ": Destination",
                    operand.origin().doc());
        }
        return docs;
    }

    /** Only the type is linked: the name is the author's, whatever it looks like. */
    private String declaration(String text) {
        int colon = text.indexOf(':');
        return "<code>" + escape(text.substring(0, colon)) + notation.linked(text.substring(colon)) + "</code>";
    }

    void result(Result result) {
        remarks.introduce(result.name(), result.origin());
        page.table(
                List.of("Member", "Type", "Given if", "Description"),
                result.members().stream()
                        .map(member -> memberRow(result, member))
                        .toList());
        remarks.inner(result.name(), "");
        page.note("A member that a completion does not give is zero.");
    }

    private List<String> memberRow(Result result, Variable member) {
        return List.of(
                code(member.name()),
                notation.code(FieldText.type(member.type())),
                remarks.named(result.name(), Kind.CONDITION, member.name())
                        .map(condition -> notation.code(condition.text()))
                        .orElse(""),
                Prose.blocks(member.origin().doc()));
    }

    /** Those of the {@code queues} that are made from it add to its rules. */
    void context(Context context, List<Queue> queues) {
        remarks.introduce(context.name(), context.origin());
        List<List<String>> rows = context.values().stream()
                .map(value -> List.of(
                        code(value.name())
                                + (value.name().equals(context.key()) ? " (key)" : "")
                                + FieldText.mark(value),
                        notation.code(FieldText.type(value.type())),
                        fallback(value),
                        Prose.blocks(value.origin().doc())))
                .toList();
        page.table(List.of("Value", "Type", "Default", "Description"), rows);
        remarks.lets(context.name());
        List<Remark> written = new ArrayList<>(remarks.of(context.name(), Kind.REQUIRE));
        queues.stream()
                .filter(queue -> queue.context().name().equals(context.name()))
                .forEach(queue -> written.addAll(remarks.of(queue.name(), Kind.REQUIRE)));
        page.table(
                List.of("Creation requires", "Named values from", "Description"),
                context.rules().stream()
                        .map(rule -> ruleRow(rule, context, written))
                        .toList());
    }

    private String fallback(Context.Value value) {
        Expr fallback = value.fallback();
        if (fallback instanceof Expr.Literal literal && value.type() instanceof ValueType.Bool) {
            return code(Boolean.toString(literal.value().signum() != 0));
        }
        return fallback == null ? "" : notation.code(ExprText.of(fallback));
    }

    private List<String> ruleRow(Context.Rule rule, Context context, List<Remark> written) {
        List<Remark> sources = written.stream()
                .filter(require ->
                        rule.text().equals(require.text()) || rule.text().startsWith(require.text() + " ("))
                .toList();
        String condition = sources.isEmpty()
                ? ExprText.of(rule.condition())
                : sources.getFirst().text();
        // The rest of a rule's text is its reason, in words.
        boolean hasReason = rule.text().startsWith(condition);
        return List.of(
                hasReason
                        ? notation.code(condition) + escape(rule.text().substring(condition.length()))
                        : escape(rule.text()),
                sources.stream()
                        .map(Remark::owner)
                        .filter(owner -> !owner.equals(context.name())
                                && !remarks.of(owner, Kind.LET).isEmpty())
                        .distinct()
                        .map(owner -> link(owner))
                        .collect(Collectors.joining(", ")),
                sources.stream().map(require -> Prose.blocks(require.doc())).collect(Collectors.joining()));
    }
}
