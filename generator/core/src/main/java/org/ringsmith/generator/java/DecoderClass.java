package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.Objects;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.Quantity;

/** Prints a layout's {@code Decoder}, whose getters call the static ones. */
final class DecoderClass {
    private static final String ROLE = "Decoder";

    private final FlyweightNames names;
    private final LayoutNames layout;
    private final TypeSpec.Builder type;

    private DecoderClass(FlyweightNames names) {
        this.names = names;
        this.layout = names.layout();
        this.type = names.begin(ROLE, "Reads the fields by name from the memory that it wraps.");
    }

    static TypeSpec of(FlyweightNames names) {
        return new DecoderClass(names).build();
    }

    private TypeSpec build() {
        for (Entry entry : names.entries()) {
            switch (entry) {
                case Quantity quantity -> addGetters(quantity);
                case Child child -> addNested(child);
            }
        }
        layout.plan().alternatives().stream()
                .filter(Alternative::isRecognizable)
                .forEach(this::addTest);
        return type.addMethod(MethodSpec.methodBuilder("dump")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(String.class)
                        .addStatement("return $T.dump(segment, offset)", layout.type())
                        .build())
                .build();
    }

    private void addGetters(Quantity quantity) {
        type.addMethod(getter(quantity, Accessors.meaning(layout.types(), quantity))
                .returns(Primitive.of(quantity).type())
                .addStatement(
                        "return $T.$L(segment, offset$L)",
                        layout.type(),
                        layout.getter(quantity),
                        quantity.isArray() ? ", index" : "")
                .build());
        if (quantity.isBytes()) {
            String count = layout.countConstant(quantity);
            type.addMethod(MethodSpec.methodBuilder(names.accessor(quantity))
                    .addJavadoc(Docs.paragraphs(
                            "Copies " + Docs.code(quantity.path()) + " to an array of its length, and returns that."))
                    .addModifiers(Modifier.PUBLIC)
                    .returns(byte[].class)
                    .addParameter(byte[].class, "values")
                    .addCode(Accessors.checkArray(quantity, layout.label(quantity), "values", count, "value"))
                    .addStatement(
                            "$T.copy(segment, U8, $L, values, 0, $L)", Bits.SEGMENT, layout.firstByte(quantity), count)
                    .addStatement("return values")
                    .build());
        }
    }

    private void addTest(Alternative alternative) {
        String name = Objects.requireNonNull(layout.test(alternative.within()));
        type.addMethod(MethodSpec.methodBuilder(name)
                .addJavadoc(Docs.paragraphs("Whether " + Docs.code(alternative.name()) + " is in use."))
                .addModifiers(Modifier.PUBLIC)
                .returns(boolean.class)
                .addStatement("return $T.$L(segment, offset)", layout.type(), name)
                .build());
    }

    private void addNested(Child child) {
        ClassName decoder = names.type(child, ROLE);
        type.addField(FieldSpec.builder(decoder, names.field(child), Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T()", decoder)
                .build());
        type.addMethod(getter(child, "Each call moves and returns the same decoder.")
                .returns(decoder)
                .addStatement(
                        "return $L.wrap(segment, offset + $L)",
                        names.field(child),
                        child.isArray()
                                ? CodeBlock.of("$T.$L(index)", layout.type(), layout.elementOffset(child))
                                : layout.offsetConstant(child.path()))
                .build());
    }

    private MethodSpec.Builder getter(Entry entry, String remark) {
        MethodSpec.Builder getter = MethodSpec.methodBuilder(names.accessor(entry))
                .addJavadoc(Docs.paragraphs("Reads " + (entry.isArray() ? "one element of " : "")
                        + Docs.code(entry.path()) + ". " + remark))
                .addModifiers(Modifier.PUBLIC);
        return entry.isArray() ? getter.addParameter(int.class, "index") : getter;
    }
}
