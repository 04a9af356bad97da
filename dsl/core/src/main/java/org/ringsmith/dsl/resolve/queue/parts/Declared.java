package org.ringsmith.dsl.resolve.queue.parts;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.TypeRef;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.syntax.Syntax;

/** The names that one pair of braces declares. */
public final class Declared {
    private final Reporter reporter;
    private final Map<String, Span> first = new HashMap<>();

    public Declared(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Says whether the name is new, and reports it if not. */
    public boolean add(String name, EObject declaration) {
        return add(name, Syntax.origin(declaration).name());
    }

    public boolean add(String name, Span span) {
        Span earlier = first.putIfAbsent(name, span);
        if (earlier != null) {
            reporter.duplicate(name, span, earlier);
        }
        return earlier == null;
    }

    /** A number, a bool or an enum; null once the fault is reported. */
    public static @Nullable ValueType scalarType(TypeRef node, String what, Reporter reporter) {
        ValueType type = reporter.scope().type(node).orElse(null);
        if (type != null && ScalarType.isScalar(type)) {
            return type;
        }
        if (type != null) {
            reporter.report(CoreCode.TYPE_MISMATCH, reporter.span(node), what + " must be a number, a bool or an enum");
        }
        reporter.markFailed();
        return null;
    }
}
