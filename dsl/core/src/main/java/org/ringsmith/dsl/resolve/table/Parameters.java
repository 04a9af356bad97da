package org.ringsmith.dsl.resolve.table;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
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

    /** Leaves out those with a fault. */
    static List<Variable> resolve(Scope scope, List<ParameterDecl> parameters) {
        Map<String, Origin> named = new HashMap<>();
        List<Variable> variables = new ArrayList<>();
        for (ParameterDecl parameter : parameters) {
            Origin origin = Syntax.origin(parameter);
            Origin twin = named.putIfAbsent(parameter.getName(), origin);
            if (parameter.getDefaultValue() != null && parameter.getSince() == null) {
                scope.error(
                        CoreCode.MISPLACED,
                        Syntax.span(parameter.getDefaultValue()),
                        "only a value of a context, or an operand marked with 'since', can have a default");
            }
            if (twin != null) {
                scope.report(NameFindings.duplicate(parameter.getName(), origin, twin));
            } else {
                scope.type(parameter.getType())
                        .ifPresentOrElse(
                                type -> variables.add(variable(scope, parameter, type)),
                                () -> scope.excuse(parameter.getName()));
            }
        }
        return List.copyOf(variables);
    }

    private static Variable variable(Scope scope, ParameterDecl parameter, ValueType type) {
        int since = parameter.eContainer() instanceof MapDecl ? Versioned.FIRST : SinceMarks.of(scope, parameter, type);
        Expression given = parameter.getSince() == null ? null : parameter.getDefaultValue();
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
