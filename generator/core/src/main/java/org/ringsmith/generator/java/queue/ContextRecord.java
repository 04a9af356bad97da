package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** The record of a context: its values, checked when it is made. */
public final class ContextRecord {
    private final Identifiers names;
    private final Settings context;
    private final ClassName className;
    private final ValPrinter printer;

    public ContextRecord(Identifiers names, Settings context, ClassName className) {
        this.names = names;
        this.context = context;
        this.className = className;
        this.printer = new ValPrinter(names, context);
    }

    public TypeSpec build() {
        if (!CodeSize.canBeParameters(
                context.values().stream().map(value -> value.setting().type()))) {
            throw new GenerationException(
                    context.origin(), context.name() + " has more values than a Java record can hold; join some");
        }
        String doc = context.origin().doc();
        TypeSpec.Builder type = TypeSpec.recordBuilder(className)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "$L\n\n",
                        Identifiers.javadoc(doc.isEmpty() ? "The settings of a `" + context.name() + "`." : doc));
        MethodSpec.Builder header = MethodSpec.constructorBuilder();
        for (Settings.Value value : context.values()) {
            header.addParameter(type(value), component(value));
            type.addJavadoc("@param $L $L\n", component(value), Identifiers.javadoc(value.doc()));
        }
        type.recordConstructor(header.build()).addMethod(checks());
        Versioned.earlierVersions(context.values()).forEach(version -> type.addMethod(earlierConstructor(version)));
        return type.addMethod(factory())
                .addMethod(strictFactory())
                .addFields(printer.constants().fields())
                .build();
    }

    private TypeName type(Settings.Value value) {
        return names.type(value.setting().type());
    }

    private String component(Settings.Value value) {
        return names.component(context.name(), value.setting().name());
    }

    private MethodSpec checks() {
        Body body = new Body(printer);
        context.values().stream()
                .filter(Settings.Value::mayLeaveRange)
                .forEach(value -> body.line("$L;", inRange(value, value.number())));
        for (Settings.Rule rule : context.rules()) {
            if (rule.value().type() == BOOL) {
                body.line("$T.require($L,$W$S);", RuntimeTypes.SETTINGS, rule.value(), rule.text());
            } else {
                body.line("$T.powerOfTwo($S,$W$L);", RuntimeTypes.SETTINGS, rule.text(), rule.value());
            }
        }
        return MethodSpec.compactConstructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "Checks the settings.\n\n@throws $T if one is out of range, or they do not go together\n",
                        IllegalArgumentException.class)
                .addCode(code(body))
                .build();
    }

    /** The constructor that an earlier version had, which gives the later values their defaults. */
    private MethodSpec earlierConstructor(int version) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC);
        Body body = new Body(printer);
        List<String> later = new ArrayList<>();
        for (Settings.Value value : context.values()) {
            if (value.since() <= version) {
                constructor.addParameter(type(value), component(value));
                continue;
            }
            later.add("{@code " + component(value) + "}");
            Val fallback = Objects.requireNonNull(value.fallback());
            checkDefault(value, "", body);
            // What is computed is checked before it is narrowed to the component's type.
            declare(value, fallback instanceof Val.Const ? fallback : number(inRange(value, fallback)), body);
        }
        return constructor
                .addJavadoc("As in version $L, with the default for $L.\n", version, String.join(", ", later))
                .addCode(code(body.line("this($L);", arguments())))
                .build();
    }

    private MethodSpec factory() {
        Body body = new Body(printer);
        for (Settings.Value value : context.values()) {
            String name = value.setting().name();
            checkDefault(value, "settings.containsKey(\"" + name + "\") || ", body);
            CodeBlock fallback =
                    value.fallback() == null ? CodeBlock.of("") : printer.format(",$W$L", value.fallback());
            declare(
                    value,
                    number(printer.format(
                            "$T.get(settings, $S, $L$L)", RuntimeTypes.SETTINGS, name, bounds(value), fallback)),
                    body);
        }
        return MethodSpec.methodBuilder("of")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addJavadoc("""
                        Takes the settings by their names in the description, with its defaults for those left out.

                        @param settings with 0 and 1 for bools; names that are not the context's are ignored, unlike in {@link #ofStrict}
                        @return the checked settings
                        @throws $T if one is missing or out of range, or they do not go together
                        """, IllegalArgumentException.class)
                .returns(className)
                .addParameter(RuntimeTypes.SETTINGS_MAP, "settings")
                .addCode(code(body.line("return new $T($L);", className, arguments())))
                .build();
    }

    private MethodSpec strictFactory() {
        return MethodSpec.methodBuilder("ofStrict")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addJavadoc("""
                        The same as {@link #of}, but refuses a name that is not the context's.
                        @param settings with 0 and 1 for bools
                        @return the checked settings
                        """)
                .returns(className)
                .addParameter(RuntimeTypes.SETTINGS_MAP, "settings")
                .addStatement(
                        "$T.refuseOthers($S, settings,$W$L)",
                        RuntimeTypes.SETTINGS,
                        context.name(),
                        setOf(context.values().stream()
                                .map(value -> value.setting().name())))
                .addStatement("return of(settings)")
                .build();
    }

    static CodeBlock setOf(Stream<String> names) {
        return CodeBlock.of(
                "$T.of($L)",
                Set.class,
                names.distinct().map(name -> CodeBlock.of("$S", name)).collect(CodeBlock.joining(",$W")));
    }

    private void checkDefault(Settings.Value value, String unless, Body body) {
        if (!value.fallbackFits().equals(TRUE)) {
            String rule = "the default of " + value.setting().name() + " is within " + value.range();
            body.line(
                    "$T.require($L$L,$W$S);",
                    RuntimeTypes.SETTINGS,
                    unless,
                    printer.print(value.fallbackFits()).atLeast(Code.Binding.OR),
                    rule);
        }
    }

    private void declare(Settings.Value value, Val number, Body body) {
        Val typed = number.as(value.setting().type());
        Object initial = typed.type() instanceof Type.Named
                ? printer.format(
                        "$T.known($S, $L)",
                        RuntimeTypes.SETTINGS,
                        value.setting().name(),
                        typed)
                : typed;
        body.line("$T $L = $L;", type(value), component(value), initial);
    }

    private Val number(CodeBlock call) {
        Val number = new Val.Var("setting", I64);
        printer.bind(number, Code.atom("$L", call));
        return number;
    }

    private CodeBlock inRange(Settings.Value value, Val number) {
        return printer.format(
                "$T.inRange($S, $L, $L)", RuntimeTypes.SETTINGS, value.setting().name(), number, bounds(value));
    }

    private CodeBlock bounds(Settings.Value value) {
        return printer.format(
                "$L, $L",
                Val.number(value.range().min().longValue()),
                Val.number(value.range().max().longValue()));
    }

    /** The defaults are spelled before they reach a body, so they are counted here. */
    private CodeBlock code(Body body) {
        int defaults = context.values().stream()
                .map(Settings.Value::fallback)
                .filter(Objects::nonNull)
                .mapToInt(CodeSize::of)
                .sum();
        CodeSize.check(Math.max(body.byteSize(), defaults), "a method of " + className.simpleName(), context.origin());
        return body.build();
    }

    private CodeBlock arguments() {
        return context.values().stream()
                .map(value -> CodeBlock.of("$L", component(value)))
                .collect(CodeBlock.joining(",$W"));
    }
}
