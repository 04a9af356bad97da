package org.ringsmith.generator.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.generator.plan.Staging;

/**
 * A protected method of an {@code Encoder}, whose statements each run while some alternative is in use. One that would be too long
 * for the JIT compiler is printed in parts.
 */
final class GuardedMethod {
    static final Staging.Guard ALWAYS = Staging.Guard.of(List.of());

    /** A statement has at most about 100 bytes of code, and HotSpot compiles no method of more than 8,000. */
    private static final int MOST_STATEMENTS = 80;

    private record Statement(Staging.Guard guard, CodeBlock code) {}

    private final FlyweightNames names;
    private final String name;
    private final boolean takesPlace;
    private final List<Statement> statements = new ArrayList<>();

    /** With {@code takesPlace}, its parameters are a segment and an offset. */
    GuardedMethod(FlyweightNames names, String name, boolean takesPlace) {
        this.names = names;
        this.name = name;
        this.takesPlace = takesPlace;
    }

    /** What a union's field holds while that alternative is in use. It holds 0 while none is. */
    static int numberOf(Field.Choice choice) {
        return choice.alternative() + 1;
    }

    void add(Staging.Guard guard, CodeBlock code) {
        statements.add(new Statement(guard, code));
    }

    void addStatement(String format, Object... arguments) {
        add(ALWAYS, CodeBlock.builder().addStatement(format, arguments).build());
    }

    void addTo(TypeSpec.Builder type) {
        MethodSpec.Builder whole = start(name, Modifier.PROTECTED).addAnnotation(Override.class);
        if (statements.size() <= MOST_STATEMENTS) {
            whole.addCode(print(statements));
        } else {
            for (int from = 0; from < statements.size(); from += MOST_STATEMENTS) {
                String part = names.method(name + "Part" + from / MOST_STATEMENTS);
                List<Statement> some = statements.subList(from, Math.min(from + MOST_STATEMENTS, statements.size()));
                type.addMethod(
                        start(part, Modifier.PRIVATE).addCode(print(some)).build());
                whole.addStatement("$L($L)", part, takesPlace ? "segment, offset" : "");
            }
        }
        type.addMethod(whole.build());
    }

    private MethodSpec.Builder start(String method, Modifier access) {
        MethodSpec.Builder start = MethodSpec.methodBuilder(method).addModifiers(access);
        return takesPlace ? start.addParameter(Bits.SEGMENT, "segment").addParameter(long.class, "offset") : start;
    }

    private CodeBlock print(List<Statement> some) {
        CodeBlock.Builder code = CodeBlock.builder();
        Staging.Guard open = ALWAYS;
        for (Statement statement : some) {
            if (!statement.guard().equals(open)) {
                if (!open.equals(ALWAYS)) {
                    code.endControlFlow();
                }
                open = statement.guard();
                if (!open.equals(ALWAYS)) {
                    code.beginControlFlow("if ($L)", condition(open));
                }
            }
            code.add(statement.code());
        }
        return (open.equals(ALWAYS) ? code : code.endControlFlow()).build();
    }

    private String condition(Staging.Guard guard) {
        List<String> tests = new ArrayList<>();
        if (guard.chosen() != null) {
            tests.add(names.unionField(guard.chosen().union()) + " == " + numberOf(guard.chosen()));
        }
        if (guard.idleUnion() != null) {
            tests.add(names.unionField(guard.idleUnion()) + " == 0");
        }
        return String.join(" && ", tests);
    }
}
