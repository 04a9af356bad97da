package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.Quantity;

/** Prints the record that holds a layout's values, and the method that decodes one. */
final class ValueRecord {
    /** A constructor has room for 254 ints or 127 longs. */
    static final int MAX_COMPONENTS = 120;

    private final LayoutNames names;
    private final ClassName layout;
    private final ClassName value;
    private final List<Entry> components;

    ValueRecord(LayoutNames names) {
        this.names = names;
        this.layout = names.type();
        this.value = names.valueType(layout);
        this.components = names.plan().joined(names.plan().entries()).stream()
                .filter(entry -> !(entry instanceof Quantity quantity && quantity.fixed() != null))
                .toList();
    }

    private boolean holdsBytes() {
        return components.size() > MAX_COMPONENTS;
    }

    MethodSpec decoder() {
        MethodSpec.Builder decode = LayoutNames.onLayout("decode")
                .addJavadoc(Docs.paragraphs("Reads every field into a new value."))
                .returns(value);
        if (holdsBytes()) {
            return decode.addStatement("return new $T(segment.asSlice(offset, SIZE).toArray(U8))", value)
                    .build();
        }
        CodeBlock arguments = components.stream()
                .map(component -> CodeBlock.of("\n$L", read(component)))
                .collect(CodeBlock.joining(","));
        return decode.addStatement("$T.checkBounds(segment, offset, SIZE)", Bits.CODEC)
                .addStatement("return new $T($L)", value, arguments)
                .build();
    }

    TypeSpec record() {
        TypeSpec.Builder record = TypeSpec.recordBuilder(value).addModifiers(Modifier.PUBLIC);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
        MethodSpec.Builder writeTo = onTarget("writeTo");
        List<String> fields = new ArrayList<>();
        if (holdsBytes()) {
            record.addJavadoc(Docs.paragraphs(
                    "A copy of the layout, which has too many fields for a record.",
                    "@param bytes read and edit them through " + Docs.code("MemorySegment.ofArray(bytes)")));
            constructor.addParameter(byte[].class, "bytes");
            fields.add("bytes");
            writeTo.addStatement(
                            "$T.checkLength($S, bytes.length, SIZE)",
                            Bits.CODEC,
                            names.plan().layout().name())
                    .addStatement("$T.copy(bytes, 0, segment, U8, offset, SIZE)", Bits.SEGMENT);
        } else {
            List<String> docs = new ArrayList<>(List.of("The layout's fields, apart from any memory."));
            for (Entry component : components) {
                constructor.addParameter(type(names, component), names.getter(component));
                fields.add(names.getter(component));
                docs.add("@param " + names.getter(component) + " " + component.place() + nullness(component));
            }
            record.addJavadoc(Docs.paragraphs(docs.toArray(String[]::new)));
            writeTo.addCode(writes());
            new EarlierValues(names, components).addTo(record);
        }
        record.recordConstructor(constructor.build())
                .addMethod(onTarget("encode")
                        .addJavadoc(Docs.paragraphs("Writes every byte of the layout, or none if a field is refused."))
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("$T.writeWhole(segment, offset, SIZE, this::writeTo)", Bits.CODEC)
                        .build())
                .addMethod(writeTo.build());
        if (holdsBytes() || components.stream().anyMatch(entry -> entry instanceof Quantity && entry.isArray())) {
            compareByContent(record, fields);
        }
        return record.build();
    }

    private static MethodSpec.Builder onTarget(String name) {
        return MethodSpec.methodBuilder(name)
                .addParameter(Bits.SEGMENT, "segment")
                .addParameter(long.class, "offset");
    }

    private String nullness(Entry component) {
        if (component.choices().isEmpty()) {
            return "";
        }
        return names.test(component.choices()) == null ? "; may be null for encoding" : "; null unless it is selected";
    }

    static TypeName type(LayoutNames names, Entry component) {
        return switch (component) {
            case Quantity quantity ->
                quantity.choices().isEmpty()
                        ? Primitive.typeOf(quantity)
                        : Primitive.typeOf(quantity).box();
            case Child child
            when child.isArray() ->
                ParameterizedTypeName.get(ClassName.get(List.class), names.valueType(names.type(child)));
            case Child child -> names.valueType(names.type(child));
        };
    }

    private CodeBlock read(Entry component) {
        CodeBlock read = switch (component) {
            case Quantity quantity -> CodeBlock.of("$L(segment, offset)", names.getter(quantity));
            case Child child
            when child.isArray() ->
                CodeBlock.of(
                        "$T.range(0, $L)\n$>$>.mapToObj(i -> $T.decode(segment, $L))\n.toList()$<$<",
                        IntStream.class,
                        names.countConstant(child.path()),
                        names.type(child),
                        address(child));
            case Child child -> CodeBlock.of("$T.decode(segment, $L)", names.type(child), address(child));
        };
        String test = names.test(component.choices());
        return test == null ? read : CodeBlock.of("$L(segment, offset) ? $L : null", test, read);
    }

    private CodeBlock address(Child child) {
        CodeBlock first = CodeBlock.of("offset + $L", names.offsetConstant(child.path()));
        return child.isArray() ? CodeBlock.of("$L + (long) i * $T.SIZE", first, names.type(child)) : first;
    }

    private CodeBlock writes() {
        CodeBlock.Builder code = CodeBlock.builder();
        components.stream()
                .filter(component -> component.choices().isEmpty())
                .forEach(component -> code.addStatement(write(component, "this." + names.getter(component))));
        CodeBlock.Builder last = CodeBlock.builder();
        names.plan().quantities().forEach(quantity -> writeFixed(quantity, code, last));
        List<Entry> inUnions =
                components.stream().filter(entry -> !entry.choices().isEmpty()).toList();
        if (inUnions.isEmpty()) {
            return code.add(last.build()).build();
        }
        code.addStatement("var alternatives = new $T(segment, offset, SIZE)", Bits.support("Alternatives"));
        for (Entry component : inUnions) {
            String test = names.test(component.choices());
            code.addStatement(
                    "alternatives.$L($S, this.$L,$L$Wvalue -> $L)",
                    isAlwaysTagged(component) && !component.isAddedLater() ? "tagged" : "optional",
                    names.label(component),
                    names.getter(component),
                    test == null ? "" : CodeBlock.of("$W$T::$L,", layout, test),
                    write(component, "value"));
        }
        return code.addStatement("alternatives.write()").add(last.build()).build();
    }

    static boolean isAlwaysTagged(Entry entry) {
        return entry.choices().stream().noneMatch(choice -> choice.tagPath().isEmpty());
    }

    /** A fixed field in a union is written along with the other members of its alternative. If it has none, it is written last, when its tag is in place. */
    private void writeFixed(Quantity quantity, CodeBlock.Builder code, CodeBlock.Builder last) {
        if (quantity.fixed() == null) {
            return;
        }
        CodeBlock write = write(quantity, LayoutClass.fixedValue(quantity));
        if (quantity.choices().isEmpty()) {
            code.addStatement(write);
            return;
        }
        CodeBlock given = components.stream()
                .filter(component ->
                        component.choices().contains(quantity.choices().getLast()))
                // A later member may be null though its alternative is in use.
                .filter(component -> !isAlwaysTagged(quantity) || component.since() <= quantity.since())
                .map(component -> CodeBlock.of("this.$L != null", names.getter(component)))
                .collect(CodeBlock.joining("$W|| "));
        if (!given.isEmpty()) {
            code.beginControlFlow("if ($L)", given).addStatement(write).endControlFlow();
        } else if (isAlwaysTagged(quantity)) {
            last.beginControlFlow("if ($T.$L(segment, offset))", layout, names.test(quantity.choices()))
                    .addStatement(write)
                    .endControlFlow();
        }
    }

    private CodeBlock write(Entry component, String source) {
        return switch (component) {
            case Quantity quantity ->
                CodeBlock.of("$T.$L(segment, offset, $L)", layout, names.setter(quantity), source);
            case Child child
            when child.isArray() ->
                CodeBlock.of(
                        "$T.writeEach($S, $L, $L,$W(element, i) -> element.writeTo(segment, $L))",
                        Bits.CODEC,
                        names.label(child),
                        source,
                        names.countConstant(child.path()),
                        address(child));
            case Child child -> CodeBlock.of("$L.writeTo(segment, $L)", source, address(child));
        };
    }

    /** A record would compare its arrays by identity. */
    private void compareByContent(TypeSpec.Builder record, List<String> fields) {
        CodeBlock all = fields.stream().map(name -> CodeBlock.of("$L", name)).collect(CodeBlock.joining(",$W"));
        String parts = names.method("components");
        record.addMethod(overriding("equals", boolean.class)
                        .addParameter(Object.class, "other")
                        .addStatement(
                                "return other instanceof $1T that && $2T.deepEquals($3L(), that.$3L())",
                                value,
                                Arrays.class,
                                parts)
                        .build())
                .addMethod(overriding("hashCode", int.class)
                        .addStatement("return $T.deepHashCode($L())", Arrays.class, parts)
                        .build())
                .addMethod(overriding("toString", String.class)
                        .addStatement("return $S + $T.deepToString($L())", value.simpleName(), Arrays.class, parts)
                        .build())
                .addMethod(MethodSpec.methodBuilder(parts)
                        .addModifiers(Modifier.PRIVATE)
                        .returns(Object[].class)
                        .addStatement("return new $T[] {$L}", Object.class, all)
                        .build());
    }

    private static MethodSpec.Builder overriding(String name, Class<?> result) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(result);
    }
}
