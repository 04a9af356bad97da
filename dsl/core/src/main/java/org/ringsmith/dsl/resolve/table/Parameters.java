package org.ringsmith.dsl.resolve.table;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.TypeRef;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.resolve.scope.NameFindings;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.SinceMarks;
import org.ringsmith.dsl.resolve.scope.Values;
import org.ringsmith.dsl.syntax.Syntax;

/** The operands of a request, or the keys of a map. */
final class Parameters {
    private Parameters() {}

    /**
     * Leaves out those with a fault.
     *
     * @param ofVerbs whether they are added to verbs requests, whose callers need not give them
     */
    static List<Variable> resolve(Scope scope, List<ParameterDecl> parameters, boolean ofVerbs) {
        Map<String, Origin> named = new HashMap<>();
        List<Variable> variables = new ArrayList<>();
        for (ParameterDecl parameter : parameters) {
            Origin origin = Syntax.origin(parameter);
            Origin twin = named.putIfAbsent(parameter.getName(), origin);
            if (parameter.getDefaultValue() != null && parameter.getSince() == null && !ofVerbs) {
                scope.error(
                        CoreCode.MISPLACED,
                        Syntax.span(parameter.getDefaultValue()),
                        "only a value of a context, or an operand marked with 'since', can have a default");
            }
            if (twin != null) {
                scope.report(NameFindings.duplicate(parameter.getName(), origin, twin));
            } else if (isDestination(scope, parameter)) {
                if (parameter.getSince() != null || parameter.getDefaultValue() != null) {
                    scope.error(
                            CoreCode.MISPLACED,
                            origin.name(),
                            "a destination has no default, and cannot be added later");
                }
                variables.addAll(Destination.parts(parameter.getName(), origin));
            } else {
                scope.type(parameter.getType())
                        .ifPresentOrElse(
                                type -> variables.add(variable(scope, parameter, type, ofVerbs)),
                                () -> scope.excuse(parameter.getName()));
            }
        }
        return List.copyOf(variables);
    }

    /** A description may have a type of its own by that name. */
    private static boolean isDestination(Scope scope, ParameterDecl parameter) {
        TypeRef type = parameter.getType();
        return "Destination".equals(type.getName())
                && !type.isArray()
                && !(parameter.eContainer() instanceof MapDecl)
                && (scope.isBuiltIn(Syntax.span(type))
                        || Stream.of(EnumDecl.class, ErrorsDecl.class, RequestsDecl.class)
                                .allMatch(sort ->
                                        scope.declarations(sort, type.getName()).isEmpty()));
    }

    private static Variable variable(Scope scope, ParameterDecl parameter, ValueType type, boolean ofVerbs) {
        int since = parameter.eContainer() instanceof MapDecl ? Versioned.FIRST : SinceMarks.of(scope, parameter, type);
        Expression given = parameter.getSince() == null && !ofVerbs ? null : parameter.getDefaultValue();
        if (ofVerbs && given == null && !SinceMarks.canBeZero(type)) {
            scope.report(Finding.of(
                            CoreCode.OUT_OF_RANGE,
                            Syntax.origin(parameter).name(),
                            "callers of the verbs methods do not give '%s', and it cannot be zero"
                                    .formatted(parameter.getName()))
                    .withHelp("give it a default"));
        }
        BigInteger fallback = given == null ? BigInteger.ZERO : fallback(scope, given, type);
        return new Variable(parameter.getName(), type, since, fallback, Syntax.origin(parameter));
    }

    private static BigInteger fallback(Scope scope, Expression given, ValueType type) {
        if (type instanceof ValueType.IntList || type instanceof ValueType.Payload) {
            scope.error(CoreCode.MISPLACED, Syntax.span(given), "only a number, a bool or an enum can have a default");
            return BigInteger.ZERO;
        }
        long number = Values.of(scope, given, type).map(Mapping.Value::number).orElse(0L);
        return type.range().min().signum() < 0 ? BigInteger.valueOf(number) : Range.unsignedValue(number);
    }
}
