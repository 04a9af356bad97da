package org.ringsmith.dsl.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.syntax.Syntax;

/** The operands of a request, or the keys of a map. */
final class Parameters {
    private Parameters() {}

    /** Leaves out those with a fault. */
    static List<Variable> resolve(DeviceScope scope, List<ParameterDecl> parameters) {
        Map<String, Origin> named = new HashMap<>();
        List<Variable> variables = new ArrayList<>();
        for (ParameterDecl parameter : parameters) {
            Origin origin = Syntax.origin(parameter);
            Origin twin = named.putIfAbsent(parameter.getName(), origin);
            if (parameter.getDefaultValue() != null) {
                scope.error(
                        CoreCode.MISPLACED,
                        Syntax.span(parameter.getDefaultValue()),
                        "only a value of a context can have a default");
            }
            if (twin != null) {
                scope.report(Names.duplicate(parameter.getName(), origin, twin));
            } else {
                scope.type(parameter.getType())
                        .ifPresentOrElse(
                                type -> variables.add(new Variable(parameter.getName(), type, origin)),
                                () -> scope.excuse(parameter.getName()));
            }
        }
        return List.copyOf(variables);
    }
}
