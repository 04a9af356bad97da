package org.ringsmith.dsl.resolve.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.resolve.scope.NameFindings;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** Merges a tree of requests with its amendments, and lists its leaves. */
public final class RequestsResolver {
    /** The verbs requests that a device has only if an amendment names them, since older entries know nothing of them. */
    private static final Set<String> ON_DEMAND = Set.of("datagrams", "send_with_header");

    private final Scope scope;
    private final Map<String, KindDecl> onDemand = new LinkedHashMap<>();
    private final Map<String, Node> nodes = new HashMap<>();

    private boolean takesAdditions;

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
        takesAdditions = root.name.equals("Send");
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
            if (scope.isBuiltIn(origin.name()) && ON_DEMAND.contains(kind.getName())) {
                onDemand.put(kind.getName(), kind);
                continue;
            }
            Origin twin = named.putIfAbsent(kind.getName(), origin);
            Node child = nodes.get(kind.getName());
            if (twin == null && asksForBuiltIn(kind, child)) {
                KindDecl wanted = Objects.requireNonNull(onDemand.get(kind.getName()));
                scope.override(origin, Syntax.origin(wanted));
                if (child == null) {
                    merge(add(node, wanted), wanted.getParameters(), wanted.getKinds(), named);
                }
                mergeOperands(Objects.requireNonNull(nodes.get(kind.getName())), kind.getParameters());
                continue;
            }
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
                child = add(node, kind);
            } else {
                scope.override(origin, child.origin);
            }
            merge(child, kind.getParameters(), kind.getKinds(), named);
        }
    }

    /** A kind with operands, or a family with kinds, is the device's own, as it was before verbs had that name. */
    private boolean asksForBuiltIn(KindDecl kind, @Nullable Node known) {
        KindDecl wanted = onDemand.get(kind.getName());
        return wanted != null
                && kind.eContainer() instanceof RequestsDecl
                && (kind.isFamily()
                        ? wanted.isFamily() && kind.getKinds().isEmpty()
                        : kind.getParameters().isEmpty())
                && (known == null || scope.isBuiltIn(known.origin.name()));
    }

    private Node add(Node parent, KindDecl kind) {
        Node child = new Node(kind.getName(), Syntax.origin(kind));
        child.family = kind.isFamily();
        nodes.put(child.name, child);
        parent.children.add(child);
        return child;
    }

    private void mergeOperands(Node node, List<ParameterDecl> parameters) {
        boolean builtIn = scope.isBuiltIn(node.origin.name());
        for (Variable operand : Parameters.resolve(scope, parameters, builtIn)) {
            String fault = builtIn && !isBuiltIn(operand) ? faultOfAdded(node, operand) : "";
            if (!fault.isEmpty()) {
                scope.report(Finding.of(CoreCode.MISPLACED, operand.origin().name(), fault)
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

    private boolean isBuiltIn(Variable operand) {
        return scope.isBuiltIn(operand.origin().name());
    }

    /** Why a device cannot add the operand to this part of the verbs requests; empty if it can. */
    private String faultOfAdded(Node node, Variable operand) {
        Variable earlier = node.operands.get(operand.name());
        if (!takesAdditions || (earlier != null && isBuiltIn(earlier))) {
            return "the operands of the built-in '" + node.name + "' cannot change";
        }
        if (operand.type() instanceof ValueType.Payload
                || operand.type() instanceof ValueType.IntList
                || Destination.operandOf(operand.name()) != null) {
            return "only a number, a bool or an enum can be added to the built-in '" + node.name + "'";
        }
        return "";
    }

    private void flatten(Node node, List<String> families, Map<String, Variable> above, List<Requests.Kind> kinds) {
        Map<String, Variable> operands = new LinkedHashMap<>(above);
        for (Variable operand : node.operands.values()) {
            String name = Destination.declaredName(operand.name());
            Variable twin = above.getOrDefault(name, above.get(name + ".qpn"));
            if (twin == null) {
                operands.put(operand.name(), operand);
            } else if (isBuiltIn(operand)) {
                scope.report(NameFindings.duplicate(name, twin.origin(), operand.origin()));
            } else {
                scope.report(NameFindings.duplicate(name, operand.origin(), twin.origin()));
            }
        }
        if (!node.family) {
            boolean builtIn = scope.isBuiltIn(node.origin.name());
            List<Variable> added = operands.values().stream()
                    .filter(operand -> builtIn && !isBuiltIn(operand))
                    .toList();
            kinds.add(new Requests.Kind(
                    node.name,
                    families.subList(1, families.size()),
                    Stream.concat(operands.values().stream().filter(each -> !added.contains(each)), added.stream())
                            .toList(),
                    builtIn,
                    added,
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
