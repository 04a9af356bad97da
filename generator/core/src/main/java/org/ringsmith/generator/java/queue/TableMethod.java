package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.MethodSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.Tables;

final class TableMethod {
    static Type type(Mapping mapping) {
        return Tables.isNarrow(mapping) ? Type.INT : Type.LONG;
    }
    /** Adds the method for a completed table, and returns its name. */
    static String addMethod(QueueClass owner, Mapping mapping) {
        String name = owner.methodName("look_up_" + mapping.name());
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(type(mapping) == Type.INT ? int.class : long.class);
        NameScope scope = new NameScope();
        Map<Expr, Code> keys = new LinkedHashMap<>();
        for (Variable key : mapping.keys()) {
            String parameter = scope.claim(JavaNames.memberName(key.name()));
            method.addParameter(long.class, parameter);
            Range range = key.type().range().min().signum() < 0 ? ExprPrinter.JAVA_LONG : Range.U64;
            keys.put(new Expr.Named(Expr.Source.PARAMETER, key.name(), range), Code.atom(Type.LONG, "$L", parameter));
        }
        ExprPrinter printer = new ExprPrinter((expr, self) -> keys.get(expr), new Ranges(List.of()), Set.of());
        Body body = new Body();
        for (Mapping.Row row : mapping.rows()) {
            Expr matches = Tables.matches(mapping, row, List.copyOf(keys.keySet()));
            Code value = printer.number(Exprs.literal(Objects.requireNonNull(row.result()), mapping.result()));
            value = type(mapping) == Type.INT ? value.asInt() : value;
            if (Exprs.is(matches, 1)) {
                body.line("return $L;", value);
                break;
            }
            body.when(printer.bool(matches), "return $L;", value);
        }
        owner.addHelper(method, body);
        return name;
    }
}
