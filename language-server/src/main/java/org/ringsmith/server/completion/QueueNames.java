package org.ringsmith.server.completion;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.grammar.wqe.IndexExpr;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.PublishDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.ResultFields;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.syntax.Syntax;

/** The values that an expression in a queue can name, their members and their types. */
final class QueueNames {
    private final Visible visible;
    private final Proposals proposals;
    private final EObject block;
    private final int offset;
    private final String queue;

    QueueNames(Visible visible, Proposals proposals, EObject block, int offset) {
        this.visible = visible;
        this.proposals = proposals;
        this.block = block;
        this.offset = offset;
        this.queue = EcoreUtil2.getContainerOfType(block, QueueDecl.class).getName();
    }

    /** A clause of the queue's heading, which an amendment need not repeat. */
    @Nullable
    String clause(Function<QueueDecl, @Nullable String> which) {
        return visible.parts(queue).stream()
                .flatMap(part ->
                        part instanceof QueueDecl heading ? Stream.ofNullable(which.apply(heading)) : Stream.empty())
                .findFirst()
                .orElse(null);
    }

    <T extends EObject> List<T> members(Class<T> kind) {
        return visible.inside(queue, kind).stream()
                .filter(node -> node.eContainer() instanceof QueueDecl)
                .toList();
    }

    /** The lets and loop variables in force, the innermost first. */
    private List<EObject> locals() {
        List<EObject> locals = new ArrayList<>();
        for (EObject outer = block; outer != null; outer = outer.eContainer()) {
            if (outer instanceof BlockStmt body) {
                body.getStatements().stream()
                        .filter(statement -> statement instanceof LetStmt
                                && Syntax.span(statement).offset() < offset)
                        .forEach(locals::add);
            } else if (outer instanceof ForStmt) {
                locals.add(outer);
            }
        }
        locals.addAll(members(LetStmt.class));
        locals.addAll(visible.inside(clause(QueueDecl::getContext), LetStmt.class));
        return locals;
    }

    private List<ParameterDecl> parameters() {
        ActionDecl action = EcoreUtil2.getContainerOfType(block, ActionDecl.class);
        List<ParameterDecl> parameters = new ArrayList<>();
        if (action != null) {
            parameters.addAll(action.getParameters());
        } else if (EcoreUtil2.getContainerOfType(block, PublishDecl.class) == null && !(block instanceof RingDecl)) {
            parameters.addAll(visible.inside(clause(QueueDecl::getTakes), ParameterDecl.class));
        }
        parameters.addAll(visible.inside(clause(QueueDecl::getContext), ParameterDecl.class));
        return parameters;
    }

    void offerAll() {
        if (!(block instanceof RingDecl)) {
            proposals.nodes(locals(), CompletionItemKind.Variable, "");
            proposals.nodes(members(EntryDecl.class), CompletionItemKind.Variable, "entry");
        }
        parameters()
                .forEach(parameter -> proposals.nodes(
                        List.of(parameter), CompletionItemKind.Property, Syntax.text(parameter.getType())));
        if (block instanceof RingDecl) {
            proposals.nodes(members(RegionDecl.class), CompletionItemKind.Variable, "region");
        } else {
            rings().forEach(ring -> proposals.add(ring, CompletionItemKind.Variable, "ring"));
            proposals.nodes(members(ActionDecl.class), CompletionItemKind.Method, "action");
            if (clause(QueueDecl::getTakes) != null) {
                proposals.words(CompletionItemKind.Variable, "built in", "kind", "alone");
            } else {
                proposals.words(CompletionItemKind.Variable, "built in", "request");
            }
            proposals.nodes(visible.all(MapDecl.class), CompletionItemKind.Function, "map");
            proposals.nodes(visible.all(ErrorsDecl.class), CompletionItemKind.Function, "errors");
            proposals.words(
                    CompletionItemKind.Function, "built in", "has", "checked", "min", "max", "units", "power_of_two");
        }
        visible.offerConstants(proposals);
        proposals.keywords("true", "false");
    }

    List<String> rings() {
        return members(RingDecl.class).stream()
                .map(ring -> Objects.requireNonNullElse(ring.getName(), "ring"))
                .toList();
    }

    /** What may follow the path and a dot. */
    void offerMembers(List<String> path) {
        String last = path.getLast();
        Optional<EObject> local = locals().stream()
                .filter(node -> Visible.name(node).equals(last))
                .findFirst();
        String type = typeOf(path).orElse("");
        if (rings().contains(last)) {
            builtIn("index", "next", "slot", "span", "size", "tag", "first", "phase");
        } else if (members(ActionDecl.class).stream()
                .anyMatch(action -> action.getName().equals(last))) {
            builtIn("calls");
        } else if (last.equals("request")) {
            visible.all(QueueDecl.class)
                    .forEach(other -> proposals.nodes(
                            visible.inside(other.getTakes(), ParameterDecl.class),
                            CompletionItemKind.Property,
                            "operand"));
        } else if (type.equals("Payload") || type.equals("Buffers") || path.equals(List.of("request", "data"))) {
            builtIn("sges", "length", "inline", "bytes");
        } else if (local.filter(node -> !(node instanceof LetStmt let) || let.getValue() instanceof IndexExpr)
                .isPresent()) {
            builtIn("addr", "length", "lkey");
        } else if (local.isPresent()
                || type.endsWith("[]")
                || (path.size() > 1 && Set.of("sges", "bytes").contains(last))) {
            builtIn("count", "take", "skip");
        } else {
            visible.offerValues(last, proposals);
            fieldsUnder(path).forEach(field -> proposals.field(field.name(), field));
        }
    }

    private void builtIn(String... names) {
        proposals.words(CompletionItemKind.Property, "built in", names);
    }

    /** The fields of a layout, a region or a completion entry, or of the part that the rest of the path names. */
    List<Field> fieldsUnder(List<String> path) {
        String head = path.getFirst();
        String layout = Stream.concat(
                        members(RegionDecl.class).stream()
                                .filter(region -> region.getName().equals(head))
                                .map(RegionDecl::getLayout),
                        members(EntryDecl.class).stream()
                                .filter(entry -> head.equals(entry.getName()))
                                .map(EntryDecl::getLayout))
                .findFirst()
                .orElse(head);
        String part = path.stream().skip(1).map(name -> "." + name).collect(Collectors.joining()) + ".";
        return visible.fields(layout).stream()
                .filter(field -> ("." + field.path() + ".").contains(part))
                .toList();
    }

    /** The name of the type of the value that the path names, where its declaration tells. */
    Optional<String> typeOf(List<String> path) {
        if (path.size() != 1) {
            return path.isEmpty()
                    ? Optional.empty()
                    : fieldsUnder(path).stream().findFirst().map(QueueNames::typeOf);
        }
        String name = path.getFirst();
        if (name.equals("kind")) {
            return Optional.ofNullable(clause(QueueDecl::getTakes));
        }
        return Stream.concat(
                        parameters().stream()
                                .filter(parameter -> parameter.getName().equals(name))
                                .map(ParameterDecl::getType),
                        results().stream()
                                .filter(fields -> fields.getNames().contains(name))
                                .map(ResultFields::getType))
                .findFirst()
                .map(Syntax::text);
    }

    static String typeOf(Field field) {
        return field.type() != null ? field.type().name() : field.bits() == 1 ? "bool" : "";
    }

    List<ResultFields> results() {
        return visible.inside(clause(QueueDecl::getGives), ResultFields.class);
    }
}
