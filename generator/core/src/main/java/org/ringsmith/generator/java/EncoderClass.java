package org.ringsmith.generator.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.Piece;
import org.ringsmith.generator.plan.Quantity;

/** Prints a layout's {@code Encoder}: its fields, and the setters that gather values in them. */
final class EncoderClass {
    static final String ROLE = "Encoder";

    private final FlyweightNames names;
    private final LayoutNames layout;
    private final TypeSpec.Builder type;
    private final GuardedMethod clear;
    private final GuardedMethod adopt;

    private EncoderClass(FlyweightNames names) {
        this.names = names;
        this.layout = names.layout();
        this.type = names.begin(
                ROLE, "Takes the fields by name after {@code wrap}, and writes them all at {@link #store}.");
        this.clear = new GuardedMethod(names, "clear", false);
        this.adopt = new GuardedMethod(names, "adoptNested", false);
    }

    static TypeSpec of(FlyweightNames names) {
        return new EncoderClass(names).build();
    }

    /** What holds the raw bits of an array's elements. */
    static Primitive rawType(Quantity array) {
        return array.bits() <= Integer.SIZE ? Primitive.INT : Primitive.LONG;
    }

    private TypeSpec build() {
        clear.addStatement("super.clear()");
        // The fields are not private, since the encoder of an outer layout may read its union's tag from one.
        names.staging().cells().forEach(cell -> addNumber(Bits.register(cell.unit()), names.field(cell)));
        layout.plan().alternatives().stream()
                .map(alternative ->
                        names.unionField(alternative.within().getLast().union()))
                .distinct()
                .forEach(union -> addNumber(Primitive.INT, union));
        for (Entry entry : names.entries()) {
            switch (entry) {
                case Child child -> addNested(child);
                case Quantity array when array.isArray() -> addArray(array);
                case Quantity split when split.isSplit() -> addSplit(split);
                case Quantity field -> addField(field);
            }
        }
        clear.addTo(type);
        if (names.entries().stream().anyMatch(Child.class::isInstance)) {
            adopt.addTo(type);
        }
        new EncoderStore(names, type).addMethods();
        return type.build();
    }

    private void addNumber(Primitive number, String name) {
        type.addField(number.type(), name);
        clear.addStatement("$L = 0", name);
    }

    private void addField(Quantity field) {
        CodeBlock.Builder code = CodeBlock.builder();
        Operand raw = Accessors.checkedValue(layout, field, code);
        code.add(choose(field));
        Quantity staged = names.staging().staged(field);
        for (Piece piece : staged.pieces()) {
            String cell = names.field(names.staging().cellOf(field, piece.unit()));
            Operand bits = Bits.placed(staged, piece, raw);
            if (piece.fillsUnit()) {
                code.addStatement("$L = $L", cell, bits.code());
            } else {
                code.addStatement(
                        "$1L = ($1L & ~$2L) | $3L",
                        cell,
                        Bits.register(piece.unit()).hex(piece.unitMask()),
                        bits.enclosed());
            }
        }
        addSetter(field, code);
        Enumeration codes = field.type();
        if (codes != null && codes.style() != Enumeration.Style.FLAGS) {
            type.addMethod(setter(field, "Sets " + Docs.code(field.path()) + " to a constant's code.")
                    .addParameter(layout.types().of(codes), "value")
                    .addStatement("return $L($L)", names.accessor(field), Accessors.codeOfValue(codes, field))
                    .build());
        }
    }

    /** Each part is set by its own setter, which may be a nested encoder's. */
    private void addSplit(Quantity split) {
        CodeBlock.Builder code = CodeBlock.builder();
        Operand whole = Accessors.checkedValue(layout, split, code);
        int below = split.bits();
        for (Field part : split.parts()) {
            below -= part.bits();
            FlyweightNames.Located located = names.locate(part.path());
            Primitive taken = Primitive.of(located.field());
            Operand bits = whole.shift(">>>", below);
            bits = below + part.bits() == split.bits() ? bits : bits.and(Piece.mask(part.bits()));
            code.addStatement(
                    "$L$L($L)",
                    located.path().stream()
                            .map(step -> step.owner().accessor(step.child()) + "(" + step.index() + ").")
                            .collect(Collectors.joining()),
                    located.owner().accessor(located.field()),
                    (taken == Primitive.BOOLEAN ? bits.apply("!=", 0) : bits.as(taken, false)).code());
        }
        addSetter(split, code);
    }

    private void addArray(Quantity array) {
        String field = names.field(array);
        String count = layout.countConstant(array);
        TypeName element = array.isBytes() ? TypeName.BYTE : rawType(array).type();
        type.addField(FieldSpec.builder(ArrayTypeName.of(element), field, Modifier.FINAL)
                .initializer("new $T[$L]", element, count)
                .build());
        clear.addStatement("$T.fill($L, $L0)", Arrays.class, field, array.isBytes() ? "(byte) " : "");

        CodeBlock.Builder code = CodeBlock.builder().addStatement("$T.checkIndex(index, $L)", Objects.class, count);
        Operand raw = Accessors.checkedValue(layout, array, code);
        code.add(choose(array))
                .addStatement(
                        "$L[index] = $L",
                        field,
                        array.isBytes()
                                ? "(byte) value"
                                : raw.as(rawType(array), false).code());
        addSetter(array, code);

        MethodSpec.Builder all = setter(array, "Sets all of " + Docs.code(array.path()) + " to a copy of the values.")
                .addParameter(Primitive.typeOf(array), "values")
                .addCode(Accessors.checkArray(array, layout.label(array), "values", count, "value"));
        if (array.isPlain()) {
            all.addCode(choose(array)).addStatement("$T.arraycopy(values, 0, $L, 0, $L)", System.class, field, count);
        } else {
            all.beginControlFlow("for (int i = 0; i < $L; i++)", count)
                    .addStatement("$L(i, values[i])", names.accessor(array))
                    .endControlFlow();
        }
        type.addMethod(all.addStatement("return changed()").build());
    }

    private void addNested(Child child) {
        ClassName encoder = names.type(child, ROLE);
        String field = names.field(child);
        MethodSpec.Builder accessor = MethodSpec.methodBuilder(names.accessor(child))
                .addJavadoc(Docs.paragraphs("The encoder of " + (child.isArray() ? "one element of " : "")
                        + Docs.code(child.path()) + ", which is stored with this one."))
                .addModifiers(Modifier.PUBLIC)
                .returns(encoder)
                .addCode(choose(child));
        if (child.isArray()) {
            type.addField(FieldSpec.builder(ArrayTypeName.of(encoder), field, Modifier.FINAL)
                    .initializer(
                            "$1T.filled(new $2T[$3L], $2T::new)",
                            Bits.CODEC,
                            encoder,
                            layout.countConstant(child.path()))
                    .build());
            accessor.addParameter(int.class, "index").addStatement("return $L[index]", field);
        } else {
            type.addField(FieldSpec.builder(encoder, field, Modifier.FINAL)
                    .initializer("new $T()", encoder)
                    .build());
            accessor.addStatement("return $L", field);
        }
        type.addMethod(accessor.build());
        clear.add(GuardedMethod.ALWAYS, EncoderStore.onEach(names, child, CodeBlock.of("clear()")));
        adopt.add(GuardedMethod.ALWAYS, adopting(child));
    }

    private CodeBlock adopting(Child child) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (child.isArray()) {
            code.beginControlFlow("for (int i = 0; i < $L; i++)", layout.countConstant(child.path()));
        }
        code.beginControlFlow("if (hasChanged($L$L))", names.field(child), child.isArray() ? "[i]" : "")
                .add(choose(child))
                .addStatement("changed()")
                .endControlFlow();
        return (child.isArray() ? code.endControlFlow() : code).build();
    }

    /** Notes that the alternatives around it are in use. */
    private CodeBlock choose(Entry entry) {
        CodeBlock.Builder code = CodeBlock.builder();
        entry.choices()
                .forEach(choice -> code.addStatement(
                        "$1L = $2T.choose($3S, $1L, $4L)",
                        names.unionField(choice.union()),
                        Bits.CODEC,
                        layout.label(entry),
                        GuardedMethod.numberOf(choice)));
        return code.build();
    }

    private void addSetter(Quantity quantity, CodeBlock.Builder code) {
        String what = (quantity.isArray() ? "one element of " : "") + Docs.code(quantity.path());
        MethodSpec.Builder setter =
                setter(quantity, "Sets " + what + ". " + Accessors.meaning(layout.types(), quantity));
        if (quantity.isArray()) {
            setter.addParameter(int.class, "index");
        }
        type.addMethod(setter.addParameter(Primitive.of(quantity).type(), "value")
                .addCode(code.build())
                .addStatement("return changed()")
                .build());
    }

    private MethodSpec.Builder setter(Quantity quantity, String doc) {
        return MethodSpec.methodBuilder(names.accessor(quantity))
                .addJavadoc(Docs.paragraphs(doc))
                .addModifiers(Modifier.PUBLIC)
                .returns(names.type(ROLE));
    }
}
