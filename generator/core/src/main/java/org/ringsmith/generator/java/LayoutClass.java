package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;

/** Prints the class of one layout. */
final class LayoutClass {
    /** More would overflow a class file's constant pool. */
    static final int MAX_ENTRIES = 2000;

    private final LayoutNames names;
    private final LayoutPlan plan;
    private final TypeSpec.Builder type;

    private LayoutClass(TypeNames types, LayoutPlan plan) {
        this.plan = plan;
        this.names = new LayoutNames(types, plan);
        this.type = TypeSpec.classBuilder(names.type()).addModifiers(Modifier.PUBLIC, Modifier.FINAL);
    }

    static TypeSpec of(TypeNames types, LayoutPlan plan) {
        Layout layout = plan.layout();
        if (plan.entries().size() > MAX_ENTRIES) {
            throw new GenerationException(
                    layout.origin(),
                    "layout " + layout.name() + " has " + plan.entries().size()
                            + " fields of its own, and a Java class holds " + MAX_ENTRIES
                            + "; move some into a nested layout or an array");
        }
        return new LayoutClass(types, plan).build();
    }

    private TypeSpec build() {
        Layout layout = plan.layout();
        type.addJavadoc(Docs.paragraphs(
                Docs.of(layout.origin()),
                "The layout " + Docs.code(layout.name()) + ", of " + layout.byteSize()
                        + (layout.byteSize() == 1 ? " byte" : " bytes")
                        + ". Each method takes a segment and the layout's offset in it, at any alignment. A value that"
                        + " does not fit is an {@code IllegalArgumentException}, and nothing is written."));
        addConstants();
        type.addMethod(
                MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
        names.encoders().forEach(encoder -> type.addMethod(EncodeMethodPrinter.of(names, encoder)));
        for (Entry entry : plan.entries()) {
            switch (entry) {
                case Quantity quantity -> new Accessors(names, quantity).addTo(type);
                case Child child when child.isArray() -> type.addMethod(elementOffset(child));
                case Child child -> {}
            }
        }
        plan.alternatives().stream().filter(Alternative::isRecognizable).forEach(this::addTest);
        ValueRecord value = new ValueRecord(names);
        FlyweightNames flyweights = new FlyweightNames(names);
        return type.addMethod(clear())
                .addMethod(value.decoder())
                .addMethod(LayoutNames.onLayout("dump")
                        .addJavadoc(Docs.paragraphs("The bytes and a line for each field, for people to read."))
                        .returns(String.class)
                        .addStatement("return fields().dump(segment, offset)")
                        .build())
                .addMethod(fieldTable())
                .addType(EncoderClass.of(flyweights))
                .addType(DecoderClass.of(flyweights))
                .addType(value.record())
                .build();
    }

    private void addConstants() {
        addConstant("SIZE", plan.layout().byteSize(), "The size in bytes.");
        for (LayoutPlan.Word word : plan.words()) {
            String name = Docs.code(word.path());
            addConstant(
                    names.offsetConstant(word.path()),
                    word.byteOffset(),
                    "Where the " + word.typeName() + " " + name + " starts.");
            boolean isBytes = word.byteSize() > Long.BYTES
                    && plan.layout().field(word.path()).isPresent();
            if (isBytes) {
                addConstant(
                        names.countConstant(word.path()),
                        word.byteSize() * Math.max(word.count(), 1),
                        "The bytes in " + name + ".");
            } else if (word.count() > 0) {
                addConstant(names.countConstant(word.path()), word.count(), "The length of " + name + ".");
            }
        }
        for (Child child : plan.children()) {
            String name = Docs.code(child.path());
            String holds = "{@link " + names.type(child).simpleName() + "} " + (child.isArray() ? "array " : "");
            addConstant(
                    names.offsetConstant(child.path()),
                    child.byteOffset(),
                    Docs.of(child.origin()),
                    "Where the " + holds + name + " starts.");
            if (child.isArray()) {
                addConstant(names.countConstant(child.path()), child.count(), "The length of " + name + ".");
            }
        }
    }

    private void addConstant(String name, int value, String... docs) {
        type.addField(FieldSpec.builder(int.class, name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc(Docs.paragraphs(docs))
                .initializer("$L", value)
                .build());
    }

    private MethodSpec elementOffset(Child child) {
        return MethodSpec.methodBuilder(names.elementOffset(child))
                .addJavadoc(Docs.paragraphs(
                        "Where an element of " + Docs.code(child.path()) + " starts, from the layout's start."))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(int.class)
                .addParameter(int.class, "index")
                .addStatement(
                        "return $L + $T.checkIndex(index, $L) * $T.SIZE",
                        names.offsetConstant(child.path()),
                        Objects.class,
                        names.countConstant(child.path()),
                        names.type(child))
                .build();
    }

    private void addTest(Alternative alternative) {
        MethodSpec.Builder test = LayoutNames.onLayout(Objects.requireNonNull(names.test(alternative.within())))
                .returns(boolean.class);
        List<CodeBlock> conditions = new ArrayList<>();
        String outer =
                names.test(alternative.within().subList(0, alternative.within().size() - 1));
        if (outer != null) {
            conditions.add(CodeBlock.of("$L(segment, offset)", outer));
        }
        Alternative.Tag tag = alternative.tag();
        if (tag != null) {
            test.addJavadoc(Docs.paragraphs("Whether " + Docs.code(tag.field().path()) + " selects "
                            + Docs.code(alternative.name()) + "."))
                    .addStatement("$T tag = $L", Primitive.of(tag.field()).type(), read(tag.field()));
            conditions.add(CodeBlock.of(outer == null ? "$L" : "($L)", EncodeMethodPrinter.selects(tag, "tag")));
        } else {
            test.addJavadoc(Docs.paragraphs(
                    "Whether the fixed fields of " + Docs.code(alternative.name()) + " have their values."));
            for (Quantity field : alternative.fixed()) {
                conditions.add(CodeBlock.of(
                        names.declares(field) ? "$L == $L" : "($L) == $L", read(field), fixedValue(field)));
            }
        }
        type.addMethod(test.addStatement("return $L", CodeBlock.join(conditions, "$W&& "))
                .build());
    }

    private CodeBlock read(Quantity quantity) {
        return names.declares(quantity)
                ? CodeBlock.of("$L(segment, offset)", names.getter(quantity))
                : names.read(quantity);
    }

    private MethodSpec clear() {
        MethodSpec.Builder clear = LayoutNames.onLayout("clear")
                .addJavadoc(Docs.paragraphs("Writes zeros, and the fixed values that lie outside unions."))
                .addStatement("$T.zero(segment, offset, SIZE)", Bits.CODEC);
        for (Entry entry : plan.entries()) {
            if (!entry.choices().isEmpty()) {
                continue;
            }
            if (entry instanceof Quantity quantity && quantity.fixed() != null) {
                clear.addStatement("$L(segment, offset, $L)", names.setter(quantity), fixedValue(quantity));
            } else if (entry instanceof Child child && child.hasFixedField()) {
                String start = "offset + " + names.offsetConstant(child.path());
                CodeBlock call = child.isArray()
                        ? CodeBlock.of("$1T.clear(segment, $2L + (long) i * $1T.SIZE)", names.type(child), start)
                        : CodeBlock.of("$T.clear(segment, $L)", names.type(child), start);
                clear.addCode(repeated(child, names.countConstant(child.path()), call));
            }
        }
        return clear.build();
    }

    static CodeBlock repeated(Entry entry, String count, CodeBlock call) {
        CodeBlock.Builder code = CodeBlock.builder();
        return entry.isArray()
                ? code.beginControlFlow("for (int i = 0; i < $L; i++)", count)
                        .addStatement(call)
                        .endControlFlow()
                        .build()
                : code.addStatement(call).build();
    }

    static String fixedValue(Quantity quantity) {
        return Primitive.of(quantity).literal(quantity.value(Objects.requireNonNull(quantity.fixed())));
    }

    private MethodSpec fieldTable() {
        MethodSpec.Builder fields = MethodSpec.methodBuilder("fields")
                .addJavadoc(Docs.paragraphs("The fields by their dotted paths, for tools and tests."))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(ClassName.get(JavaNames.RUNTIME_PACKAGE, "FieldTable"))
                .addStatement(
                        "var table = new $T($S, SIZE, $T::clear)",
                        Bits.support("FieldTableBuilder"),
                        plan.layout().name(),
                        names.type());
        for (Entry entry : plan.entries()) {
            CodeBlock row = switch (entry) {
                case Quantity quantity -> row(quantity);
                case Child child ->
                    CodeBlock.of(
                            "addLayout($S, $L, $L, $T.fields())",
                            child.path(),
                            names.offsetConstant(child.path()),
                            child.isArray() ? names.countConstant(child.path()) : 0,
                            names.type(child));
            };
            String test = names.test(entry.choices());
            fields.addStatement(
                    "table.$L$L", row, test == null ? "" : CodeBlock.of("$Z.onlyIf($T::$L)", names.type(), test));
        }
        return fields.addStatement("return table.build()").build();
    }

    private CodeBlock row(Quantity quantity) {
        Primitive primitive = Primitive.of(quantity);
        String kind = switch (primitive) {
            case BOOLEAN -> "Flag";
            case INT -> quantity.isBytes() ? "Byte" : "Int";
            case LONG -> "Long";
        };
        CodeBlock.Builder row = CodeBlock.builder()
                .add("add$L$L($S, ", kind, quantity.isArray() ? "s" : "", quantity.path())
                .add(quantity.isArray() ? names.countConstant(quantity) + ", " : "")
                .add("$1T::$2L, $1T::$3L)", names.type(), names.getter(quantity), names.setter(quantity));
        if (quantity.mayBeNegative()) {
            row.add("$Z.signed()");
        }
        Long fixed = quantity.fixed();
        if (fixed != null) {
            row.add("$Z.fixed($L)", Bits.number(quantity.value(fixed)));
        }
        Enumeration codes = quantity.type();
        if (codes != null) {
            row.add(
                    "$Z.$L($L)",
                    Primitive.of(codes) == Primitive.LONG ? "longCodes" : "codes",
                    CodeClasses.describer(names.types(), codes));
        }
        return row.build();
    }
}
