package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Refusals;

/** The record of a context: its values, checked when it is made. */
final class ContextRecord {
    static final TypeName SETTINGS_MAP = ParameterizedTypeName.get(Map.class, String.class, Long.class);

    private final Device device;
    private final Context context;
    private final JavaValues values;
    private final Map<String, String> components = new LinkedHashMap<>();
    private final Map<String, ValueType> types = new HashMap<>();

    ContextRecord(Device device, Context context) {
        this.device = device;
        this.context = context;
        this.values = new JavaValues(device);
        NameScope scope = new NameScope("settings", "of");
        for (Context.Value value : context.values()) {
            components.put(value.name(), scope.claim(JavaNames.memberName(value.name())));
            types.put(value.name(), value.type());
        }
    }

    ClassName className() {
        return JavaNames.className(device, context);
    }

    /** Prints with the record's accessors on {@code receiver}, or with variables named as its components if empty. */
    ExprPrinter printer(String receiver) {
        return new ExprPrinter(
                (expr, printer) -> expr instanceof Expr.Input input ? read(receiver, input.name()) : null,
                new Ranges(List.of()),
                Set.of());
    }

    /** The key of the record in the variable {@code context}, as an {@code int}. */
    Code key() {
        return printer("context.")
                .number(new Expr.Named(Expr.Source.CONTEXT, context.key(), Range.U32))
                .asInt();
    }

    private Code read(String receiver, String name) {
        String java = receiver.isEmpty() ? component(name) : receiver + component(name) + "()";
        return values.read(java, Objects.requireNonNull(types.get(name)));
    }

    private String component(String name) {
        return Objects.requireNonNull(components.get(name));
    }

    TypeSpec build() {
        if (!ClassLimits.canBeParameters(types.values().stream().map(values::type))) {
            throw new GenerationException(
                    context.origin(), context.name() + " has more values than a Java record can hold; join some");
        }
        TypeSpec.Builder type = TypeSpec.recordBuilder(className())
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(QueueClass.javadoc(context.origin(), "The settings of a {@code " + context.name() + "}."))
                .addJavadoc("\n");
        MethodSpec.Builder header = MethodSpec.constructorBuilder();
        for (Context.Value value : context.values()) {
            header.addParameter(values.type(value.type()), component(value.name()));
            type.addJavadoc(
                    "@param $L $L\n",
                    component(value.name()),
                    JavaValues.describe(value.name(), value.type(), value.origin()));
        }
        type.recordConstructor(header.build()).addMethod(checks());
        Versioned.earlierVersions(context.values()).forEach(version -> type.addMethod(earlierConstructor(version)));
        return type.addMethod(factory()).build();
    }

    private MethodSpec checks() {
        ExprPrinter printer = printer("");
        Body body = new Body();
        for (Context.Value value : context.values()) {
            Range range = value.type().range();
            if (values.outOfRange(component(value.name()), value.type()).isPresent()) {
                body.line(
                        "$T.inRange($S, $L, $L);", Verbs.SETTINGS, value.name(), read("", value.name()), bounds(range));
            }
        }
        for (Context.Rule rule : context.rules()) {
            Expr holds = printer.simplify(Exprs.and(Refusals.of(rule.condition()), rule.condition()));
            if (!Exprs.is(holds, 1)) {
                body.line(
                        "$T.require($L,$W$S);",
                        Verbs.SETTINGS,
                        printer.bool(holds),
                        rule.text().replaceAll("\\s+", " "));
            }
        }
        Stream.concat(device.queues().workQueues().stream(), device.queues().completionQueues().stream())
                .filter(queue -> queue.context().name().equals(context.name()))
                .forEach(queue -> checkRings(queue, printer, body));
        return MethodSpec.compactConstructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "Checks the settings.\n\n@throws $T if one is out of range, or they do not go together\n",
                        IllegalArgumentException.class)
                .addCode(body.build())
                .build();
    }

    private static void checkRings(Queue queue, ExprPrinter printer, Body body) {
        for (Ring ring : Geometry.rings(queue)) {
            // A side ring may be left out.
            Expr depth =
                    ring.equals(queue.ring()) ? ring.depth() : Exprs.binary(Expr.Operator.MAX, ring.depth(), Expr.TRUE);
            checkPowerOfTwo(
                    "the depth of " + ring.name() + " (" + ExprText.of(ring.depth()) + ")", depth, printer, body);
            checkPowerOfTwo(
                    "the slot size of " + ring.name() + " (" + ExprText.of(ring.slotSize()) + ")",
                    ring.slotSize(),
                    printer,
                    body);
        }
        if (queue instanceof CompletionQueue completions) {
            Expr fits = printer.simplify(Exprs.binary(
                    Expr.Operator.GREATER_EQUAL,
                    queue.ring().slotSize(),
                    Exprs.literal(completions.entry().byteSize())));
            if (!Exprs.is(fits, 1)) {
                body.line("$T.require($L,$W$S);", Verbs.SETTINGS, printer.bool(fits), ExprText.of(fits));
            }
        }
    }

    private static void checkPowerOfTwo(String name, Expr value, ExprPrinter printer, Body body) {
        Expr simplified = printer.simplify(value);
        if (!(simplified instanceof Expr.Literal literal && literal.value().bitCount() == 1)) {
            body.line("$T.powerOfTwo($S,$W$L);", Verbs.SETTINGS, name, printer.number(simplified));
        }
    }

    private static CodeBlock bounds(Range range) {
        return CodeBlock.of(
                "$L, $L",
                Code.number(range.min().longValue()).text(),
                Code.number(range.max().longValue()).text());
    }

    /** The constructor that an earlier version had, which gives the later values their defaults. */
    private MethodSpec earlierConstructor(int version) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC);
        Body body = new Body();
        List<String> later = new ArrayList<>();
        for (Context.Value value : context.values()) {
            String name = component(value.name());
            if (value.since() <= version) {
                constructor.addParameter(values.type(value.type()), name);
            } else {
                later.add(name);
                body.line("$T $L = $L;", values.type(value.type()), name, defaultOf(value));
            }
        }
        return constructor
                .addJavadoc(Overloads.summary(version, later))
                .addCode(body.line("this($L);", arguments()).build())
                .build();
    }

    private Code defaultOf(Context.Value value) {
        ExprPrinter printer = printer("");
        Expr fallback = printer.simplify(Objects.requireNonNull(value.fallback()));
        if (fallback instanceof Expr.Literal literal && value.type().range().contains(literal.value())) {
            return Overloads.constant(values, literal.value().longValue(), value.type());
        }
        // Checked before it is narrowed to the component's type.
        return typed(
                value,
                Code.atom(
                        Type.LONG,
                        "$T.inRange($S, $L,$W$L)",
                        Verbs.SETTINGS,
                        value.name(),
                        printer.number(fallback),
                        bounds(value.type().range())));
    }

    private Code typed(Context.Value value, Code number) {
        Code typed = values.write(number, value.type());
        return values.enumClass(value.type()).isPresent()
                ? Code.atom(Type.INT, "$T.known($S, $L)", Verbs.SETTINGS, value.name(), typed)
                : typed;
    }

    private CodeBlock arguments() {
        return components.values().stream()
                .map(name -> CodeBlock.of("$L", name))
                .collect(CodeBlock.joining(",$W"));
    }

    private MethodSpec factory() {
        ExprPrinter printer = printer("");
        Body body = new Body();
        for (Context.Value value : context.values()) {
            Expr fallback = value.fallback();
            Range range = value.type().range();
            if (fallback != null && !printer.ranges().of(fallback).union(range).isWord()) {
                // Its 64 bits alone would not show that it has the wrong sign.
                body.line(
                        "$T.require(settings.containsKey($S) ||$W$L,$W$S);",
                        Verbs.SETTINGS,
                        value.name(),
                        printer.bool(printer.simplify(Exprs.within(fallback, range))),
                        "the default of " + value.name() + " is within " + range);
            }
            Code setting = Code.atom(
                    Type.LONG,
                    "$T.get(settings, $S, $L$L)",
                    Verbs.SETTINGS,
                    value.name(),
                    bounds(value.type().range()),
                    fallback == null
                            ? ""
                            : CodeBlock.of(
                                    ",$W$L",
                                    printer.number(printer.simplify(fallback)).text()));
            body.line("$T $L = $L;", values.type(value.type()), component(value.name()), typed(value, setting));
        }
        return MethodSpec.methodBuilder("of")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addJavadoc("""
                        Takes the settings by their names in the description, with its defaults for those left out.

                        @param settings with 0 and 1 for bools; names that are not the context's are ignored
                        @return the checked settings
                        @throws $T if one is missing or out of range, or they do not go together
                        """, IllegalArgumentException.class)
                .returns(className())
                .addParameter(SETTINGS_MAP, "settings")
                .addCode(body.line("return new $T($L);", className(), arguments())
                        .build())
                .build();
    }
}
