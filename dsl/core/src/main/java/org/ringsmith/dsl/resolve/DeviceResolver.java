package org.ringsmith.dsl.resolve;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.resolve.layout.LayoutResolver;
import org.ringsmith.dsl.resolve.queue.QueueResolver;
import org.ringsmith.dsl.resolve.scope.Namespace;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.Session;
import org.ringsmith.dsl.resolve.table.EnumResolver;
import org.ringsmith.dsl.resolve.table.MapResolver;
import org.ringsmith.dsl.resolve.table.RequestsResolver;
import org.ringsmith.dsl.syntax.Syntax;

/** Hands each declaration to the resolver of its kind, and gathers the results into a device. */
final class DeviceResolver {
    private DeviceResolver() {}

    /** The device; for the namespace of a file, the file's shared declarations. */
    static Device resolve(Session session, Namespace names, WqeFile file) {
        Scope scope = new Scope(session, names);
        String packageName = file.getPackageName() == null ? "" : Syntax.dotted(file.getPackageName());
        List<DeviceDecl> chain = names.chain();
        Set<String> own = chain.isEmpty()
                ? file.getDeclarations().stream()
                        .map(Declaration::getName)
                        .filter(names.own()::contains)
                        .collect(Collectors.toCollection(LinkedHashSet::new))
                : names.own();
        own.forEach(scope::resolve);
        // A shared context or result is checked where a queue uses it, but it is written before that.
        Queues queues = chain.isEmpty() && !session.inquiry.isAsking() ? Queues.NONE : QueueResolver.resolve(scope);
        List<Object> values = scope.resolved(own);
        return new Device(
                packageName,
                chain.isEmpty() ? "" : chain.getLast().getName(),
                chain.size() < 2 ? "" : chain.get(chain.size() - 2).getName(),
                only(Constant.class, values),
                only(Enumeration.class, values),
                only(ErrorTable.class, values),
                only(Mapping.class, values),
                only(Layout.class, values),
                only(Requests.class, values),
                queues,
                Remarks.of(scope, values, queues),
                chain.isEmpty() ? Origin.NONE : Syntax.origin(chain.getLast()));
    }

    private static <T> List<T> only(Class<T> type, List<Object> values) {
        return values.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** What a declaration means; null if it is faulty, or one that only queues use. */
    static @Nullable Object build(Scope scope, Declaration declaration) {
        return switch (declaration) {
            case ConstDecl decl ->
                scope.evaluate(decl.getValue())
                        .map(value -> new Constant(decl.getName(), value, Syntax.origin(decl)))
                        .orElse(null);
            case EnumDecl decl -> new EnumResolver(scope).resolve(decl);
            case ErrorsDecl decl -> new EnumResolver(scope).resolve(decl);
            case MapDecl decl -> new MapResolver(scope, decl).resolve();
            case LayoutDecl decl -> new LayoutResolver(scope, decl).resolve();
            case RequestsDecl decl ->
                new RequestsResolver(scope).resolve(scope.declarations(RequestsDecl.class, decl.getName()));
            default -> null;
        };
    }
}
