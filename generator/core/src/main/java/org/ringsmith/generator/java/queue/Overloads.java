package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.plan.queue.Form;

/** The signatures of earlier versions, which lack what {@code since} marks as later. */
final class Overloads {
    private Overloads() {}

    /** Adds, for each earlier version of a request, a method that calls the current one. */
    static void addRequests(QueueClass owner, Requests.Kind kind, Form form, String name) {
        for (int version : Versioned.earlierVersions(kind.operands())) {
            Signature current = new Signature(owner, owner.locals(), kind, form);
            Map<String, CodeBlock> later = new LinkedHashMap<>();
            kind.operands().stream()
                    .filter(operand -> operand.since() > version)
                    .forEach(operand -> later.put(current.name(operand.name()), fallback(owner, operand)));
            MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                    .addModifiers(Modifier.PUBLIC)
                    .addJavadoc(summary(version, List.copyOf(later.keySet())))
                    .returns(int.class);
            current.parameters().stream()
                    .filter(parameter -> !later.containsKey(parameter.name()))
                    .forEach(parameter -> method.addParameter(parameter.type(), parameter.name()));
            CodeBlock arguments = current.parameters().stream()
                    .map(parameter -> later.getOrDefault(parameter.name(), CodeBlock.of("$L", parameter.name())))
                    .collect(CodeBlock.joining(",$W"));
            owner.add(method, new Body().line("return $L($L);", name, arguments));
        }
    }

    private static CodeBlock fallback(QueueClass owner, Variable operand) {
        if (operand.type() instanceof ValueType.IntList) {
            owner.constant(owner.values().type(operand.type()), "NO_ITEMS", CodeBlock.of("{}"), Modifier.PRIVATE);
            return CodeBlock.of("NO_ITEMS");
        }
        return constant(owner.values(), operand.fallback().longValue(), operand.type())
                .text();
    }

    static CodeBlock summary(int version, List<String> later) {
        return CodeBlock.of(
                "As in version $L, with the default for $L.\n",
                version,
                later.stream().map(name -> "{@code " + name + "}").collect(Collectors.joining(", ")));
    }

    /** A constant, as a Java expression of the type that carries it. */
    static Code constant(JavaValues values, long number, ValueType type) {
        if (type instanceof ValueType.Bool) {
            return Code.atom(Type.BOOLEAN, "$L", number != 0);
        }
        Code code = JavaValues.isInt(type.range()) && (number < 0 || number > 4096)
                ? Code.atom(Type.INT, "$L", number < 0 ? Long.toString(number) : Code.hex(number))
                : Code.number(number);
        return values.write(code, type);
    }
}
