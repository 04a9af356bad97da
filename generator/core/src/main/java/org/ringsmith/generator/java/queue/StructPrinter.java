package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.I32;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;

/** Prints a struct as the members of a class: constants, fields, what a constructor does, and methods. */
public final class StructPrinter {
    private final Identifiers names;
    private final Struct struct;
    private final Identifiers.Members members;
    private final ValPrinter values;
    private final Outliner outliner = new Outliner("");
    private final Set<Object> reachedByDirect;

    /** {@code self} stands before each of its fields: nothing, or {@code this.} where other code declares variables. */
    public StructPrinter(Identifiers names, Struct struct, String self) {
        this.names = names;
        this.struct = struct;
        this.members = names.in(struct);
        this.reachedByDirect = struct.direct().reached();
        struct.direct().fields().forEach(reachedByDirect::remove);
        struct.direct().routines().forEach(reachedByDirect::remove);
        this.values = new ValPrinter(names, struct, self);
    }

    public ValPrinter values() {
        return values;
    }

    /** What gives the parts their first values, given {@code context} and {@code regions}. */
    public Body creation() {
        Body body = new Body(values);
        for (Part part : struct.parts()) {
            String name = members.of(part);
            switch (part) {
                case Field field ->
                    Stream.ofNullable(field.initial()).forEach(value -> body.line("this.$L = $L;", name, value));
                case Rows rows -> body.line("this.$L = new $T[$L];", name, names.type(rows.type()), length(rows));
                case Memory memory
                when memory.kind() == Memory.Kind.CALLBACK ->
                    body.line("this.$L = regions.doorbell($S);", name, memory.name())
                            .line(
                                    "this.$L = $T.ofAuto().allocate($L, 8);",
                                    members.storage(memory),
                                    RuntimeTypes.foreign("Arena"),
                                    memory.byteSize());
                case Memory memory
                when memory.kind() == Memory.Kind.STAGING ->
                    body.line(
                            "this.$L = $T.ofAuto().allocate($L, 64);",
                            name,
                            RuntimeTypes.foreign("Arena"),
                            memory.byteSize());
                case Memory memory -> body.line("this.$L = $L;", name, region(memory));
            }
        }
        List<Op> ops = outliner.outline(
                checked("the constructor of " + className(), struct.creation().ops()), false);
        CodeSize.check(
                body.byteSize() + CodeSize.of(ops),
                "the constructor of " + className(),
                struct.queue().origin());
        return new OpPrinter(names, struct, values, body).print(ops);
    }

    /** What takes a memory out of {@code regions}, and checks it. */
    public CodeBlock region(Memory memory) {
        return values.format(
                "$T.region(regions, $S,$W$L$L)",
                RuntimeTypes.RINGS,
                memory.name(),
                memory.byteSize(),
                memory.alignment() == Long.BYTES ? "" : ", " + memory.alignment());
    }

    private CodeBlock length(Rows rows) {
        CodeBlock count = rows.count().type() == I32
                ? values.format("$L", rows.count())
                : values.format("$T.toIntExact($L)", Math.class, rows.count());
        return rows.columns().size() == 1
                ? count
                : CodeBlock.of("$T.multiplyExact($L, $L)", Math.class, count, Constants.width(rows));
    }

    /** The methods for the routines with those roles. {@code isInherited} picks more that an interface declares. */
    public List<MethodSpec> methods(Predicate<Routine.Role> wanted, Predicate<Routine> isInherited) {
        return struct.routines().stream()
                .filter(routine -> wanted.test(routine.role()))
                .sorted(Routine.READING_ORDER)
                .map(routine -> method(routine, outliner, routine.isStandard() || isInherited.test(routine)))
                .toList();
    }

    /** The methods of the direct form, with those that are moved out of them. */
    List<MethodSpec> directMethods() {
        Outliner own = new Outliner("_directly");
        List<MethodSpec> methods = new ArrayList<>();
        struct.direct().routines().stream()
                .sorted(Routine.READING_ORDER)
                .forEach(routine -> methods.add(method(routine, own, routine.general() != null)));
        own.helpers().forEach((helper, ops) -> methods.add(method(helper, ops, false)));
        return methods;
    }

    /** Ends the class with the methods that were moved out of others, and all the fields. */
    public TypeSpec finish(TypeSpec.Builder type) {
        outliner.helpers().forEach((helper, ops) -> type.addMethod(method(helper, ops, false)));
        List<FieldSpec> fields = fields(struct.parts());
        return type.addFields(values.constants().fields()).addFields(fields).build();
    }

    List<FieldSpec> fields(List<? extends Part> parts) {
        return parts.stream()
                .flatMap(this::fields)
                .sorted(Comparator.comparing(field -> !field.modifiers().contains(Modifier.FINAL)))
                .toList();
    }

    private Stream<FieldSpec> fields(Part part) {
        return switch (part) {
            case Field field ->
                Stream.of(field(
                        part,
                        members.of(part),
                        names.type(field.type()),
                        field.writer() == Field.Writer.CREATION,
                        field.doc()));
            case Rows rows -> {
                if (rows.columns().size() > 1) {
                    values.constants().addColumns(rows);
                }
                yield Stream.of(field(part, members.of(part), ArrayTypeName.of(names.type(rows.type())), true, ""));
            }
            case Memory memory -> {
                FieldSpec segment = field(part, members.storage(part), RuntimeTypes.MEMORY_SEGMENT, true, "");
                yield memory.kind() == Memory.Kind.CALLBACK
                        ? Stream.of(field(part, members.of(part), RuntimeTypes.runtime("Doorbell"), true, ""), segment)
                        : Stream.of(segment);
            }
        };
    }

    private FieldSpec field(Part part, String name, TypeName type, boolean isFinal, String doc) {
        FieldSpec.Builder field = FieldSpec.builder(type, name);
        // The device's side reads the counters.
        if (!part.isShared() && !struct.counters().contains(part) && !reachedByDirect.contains(part)) {
            field.addModifiers(Modifier.PRIVATE);
        }
        if (isFinal) {
            field.addModifiers(Modifier.FINAL);
        }
        return (doc.isEmpty() ? field : field.addJavadoc("$L\n", Identifiers.javadoc(doc))).build();
    }

    private MethodSpec method(Routine routine, Outliner mover, boolean inherited) {
        List<Op> ops =
                checked(className() + "." + members.of(routine), routine.body().ops());
        return method(routine, mover.outline(ops, routine.role() != Routine.Role.POST_LIST), inherited);
    }

    private MethodSpec method(Routine routine, List<Op> ops, boolean inherited) {
        String name = members.of(routine);
        CodeSize.check(
                CodeSize.of(ops), className() + "." + name, struct.queue().origin());
        if (!CodeSize.canBeParameters(
                routine.parameters().stream().map(each -> each.variable().type()))) {
            throw new GenerationException(
                    struct.queue().origin(),
                    className() + "." + name
                            + " would have more parameters than Java allows; join some, or make them a list");
        }
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(name).addModifiers(modifiers(routine)).returns(names.type(routine.result()));
        Body body = new Body(values);
        OpPrinter printer = new OpPrinter(names, struct, values, body);
        CodeBlock.Builder tags = CodeBlock.builder();
        for (Routine.Parameter parameter : routine.parameters()) {
            String variable = printer.declare(parameter.variable());
            method.addParameter(names.type(parameter.variable().type()), variable);
            if (!parameter.doc().isEmpty()) {
                tags.add("@param $L $L\n", variable, Identifiers.javadoc(parameter.doc()));
            }
        }
        if (!routine.resultDoc().isEmpty()) {
            tags.add("@return $L\n", Identifiers.javadoc(routine.resultDoc()));
        }
        if (inherited) {
            method.addAnnotation(Override.class);
        } else if (!routine.doc().isEmpty()) {
            method.addJavadoc("$L\n$L$L", Identifiers.javadoc(routine.doc()), tags.isEmpty() ? "" : "\n", tags.build());
        }
        if (routine.role() == Routine.Role.NEXT
                && routine.general() == null
                && Trees.parts(ops).anyMatch(Val.Load.class::isInstance)) {
            body.comment("A fence would make the compiler load and test the field again.");
            body.line(
                    "$1T $2L = this.$2L;",
                    RuntimeTypes.MEMORY_SEGMENT,
                    members.of(struct.current().ring().memory()));
        }
        return method.addCode(printer.print(ops).build()).build();
    }

    private List<Modifier> modifiers(Routine routine) {
        List<Modifier> modifiers = new ArrayList<>(
                switch (routine.role()) {
                    case POST, POST_LIST, POST_INLINE, NEXT, ACCESSOR, PUBLISH, ABORT, NOTE, ACTION, REMOVE ->
                        List.of(Modifier.PUBLIC);
                    case JOIN, PEER, SEEK -> List.of();
                    case CODE, HELPER, SET_OPERAND ->
                        reachedByDirect.contains(routine) ? List.of() : List.of(Modifier.PRIVATE);
                    case TABLE -> List.of(Modifier.PRIVATE, Modifier.STATIC);
                });
        if (routine.isExclusive()) {
            modifiers.add(Modifier.SYNCHRONIZED);
        }
        return modifiers;
    }

    private String className() {
        return names.className(struct.queue()).simpleName();
    }

    private List<Op> checked(String method, List<Op> ops) {
        CodeSize.check(
                CodeSize.of(ops) / Outliner.MOST_PIECES, method, struct.queue().origin());
        return ops;
    }
}
