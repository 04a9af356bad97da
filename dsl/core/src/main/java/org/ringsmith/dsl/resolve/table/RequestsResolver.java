package org.ringsmith.dsl.resolve.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.resolve.scope.NameFindings;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** Merges a tree of requests with its amendments, and lists its leaves. */
public final class RequestsResolver {
    private final Scope scope;
    private final Map<String, Node> nodes = new HashMap<>();

    /** The root, a family or a kind. */
    private static final class Node {
        final String name;
        final Origin origin;
        final Map<String, Variable> operands = new LinkedHashMap<>();
        final List<Node> children = new ArrayList<>();
        boolean family;

        Node(String name, Origin origin) {
            this.name = name;
            this.origin = origin;
        }
    }

    public RequestsResolver(Scope scope) {
        this.scope = scope;
    }

    /** Where a family or kind of these requests is first declared. */
    public static Optional<Origin> origin(Scope scope, Requests requests, String name) {
        for (RequestsDecl decl : scope.declarations(RequestsDecl.class, requests.name())) {
            KindDecl kind = first(decl.getKinds(), name);
            if (kind != null) {
                return Optional.of(Syntax.origin(kind));
            }
        }
        return Optional.empty();
    }

    private static @Nullable KindDecl first(List<KindDecl> kinds, String name) {
        for (KindDecl kind : kinds) {
            KindDecl found = kind.getName().equals(name) ? kind : first(kind.getKinds(), name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    public @Nullable Requests resolve(List<RequestsDecl> declarations) {
        RequestsDecl first = declarations.getFirst();
        Node root = new Node(first.getName(), Syntax.origin(first));
        root.family = true;
        for (RequestsDecl decl : declarations) {
            merge(root, decl.getParameters(), decl.getKinds(), new HashMap<>());
        }
        List<Requests.Kind> kinds = new ArrayList<>();
        flatten(root, List.of(), Map.of(), kinds);
        return kinds.isEmpty()
                ? null
                : new Requests(
                        root.name,
                        List.copyOf(kinds),
                        scope.isBuiltIn(root.origin.name()),
                        Syntax.origin(declarations.getLast()));
    }

    private void merge(Node node, List<ParameterDecl> parameters, List<KindDecl> kinds, Map<String, Origin> named) {
        mergeOperands(node, parameters);
        for (KindDecl kind : kinds) {
            Origin origin = Syntax.origin(kind);
            Origin twin = named.putIfAbsent(kind.getName(), origin);
            Node child = nodes.get(kind.getName());
            if (twin == null && child != null && (!node.children.contains(child) || child.family != kind.isFamily())) {
                scope.report(NameFindings.duplicate(kind.getName(), origin, child.origin)
                        .withHelp("to amend it, write it where the first one stands in the tree"));
                continue;
            }
            if (twin != null) {
                scope.report(NameFindings.duplicate(kind.getName(), origin, twin));
                continue;
            }
            if (child == null) {
                child = new Node(kind.getName(), origin);
                child.family = kind.isFamily();
                nodes.put(child.name, child);
                node.children.add(child);
            } else {
                scope.override(origin, child.origin);
            }
            merge(child, kind.getParameters(), kind.getKinds(), named);
        }
    }

    private void mergeOperands(Node node, List<ParameterDecl> parameters) {
        for (Variable operand : Parameters.resolve(scope, parameters)) {
            if (scope.isBuiltIn(node.origin.name())
                    && !scope.isBuiltIn(operand.origin().name())) {
                scope.report(Finding.of(
                                CoreCode.MISPLACED,
                                operand.origin().name(),
                                "the operands of the built-in '" + node.name + "' cannot change")
                        .withHelp("add a kind of your own, with this operand"));
                scope.excuse(operand.name());
            } else if (operand.type() instanceof ValueType.Kind) {
                scope.error(CoreCode.TYPE_MISMATCH, operand.origin().name(), "an operand cannot be a request");
            } else {
                Optional.ofNullable(node.operands.put(operand.name(), operand))
                        .ifPresent(earlier -> scope.override(operand.origin(), earlier.origin()));
            }
        }
    }

    private void flatten(Node node, List<String> families, Map<String, Variable> above, List<Requests.Kind> kinds) {
        Map<String, Variable> operands = new LinkedHashMap<>(above);
        for (Variable operand : node.operands.values()) {
            Variable twin = operands.putIfAbsent(operand.name(), operand);
            if (twin != null) {
                scope.report(NameFindings.duplicate(operand.name(), operand.origin(), twin.origin()));
            }
        }
        if (!node.family) {
            kinds.add(new Requests.Kind(
                    node.name,
                    families.subList(1, families.size()),
                    List.copyOf(operands.values()),
                    scope.isBuiltIn(node.origin.name()),
                    List.of(),
                    node.origin));
        } else if (node.children.isEmpty()) {
            scope.error(CoreCode.EMPTY, node.origin.name(), "'" + node.name + "' has no kinds of request");
        }
        List<String> path =
                Stream.concat(families.stream(), Stream.of(node.name)).toList();
        for (Node child : node.children) {
            if (!scope.session().fields.take(1L + operands.size())) {
                scope.error(
                        CoreCode.LIMIT,
                        node.origin.name(),
                        "more operands and fields than the limit of " + Limits.FIELDS);
                return;
            }
            flatten(child, path, operands, kinds);
        }
    }
}
