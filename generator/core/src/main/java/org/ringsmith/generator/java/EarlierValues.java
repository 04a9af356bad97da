package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjLongConsumer;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.Entry;
import org.ringsmith.generator.plan.Quantity;

/** Prints the constructors that a layout's {@code Value} had in earlier versions. */
final class EarlierValues {
    private final LayoutNames names;
    private final List<Entry> components;
    private @Nullable String cleared;

    EarlierValues(LayoutNames names, List<Entry> components) {
        this.names = names;
        this.components = components;
    }

    void addTo(TypeSpec.Builder record) {
        Versioned.earlierVersions(components).forEach(version -> record.addMethod(constructor(version)));
        if (cleared != null) {
            record.addMethod(MethodSpec.methodBuilder(cleared)
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .returns(Bits.SEGMENT)
                    .addParameter(int.class, "size")
                    .addParameter(
                            ParameterizedTypeName.get(ClassName.get(ObjLongConsumer.class), Bits.SEGMENT), "clear")
                    .addStatement("$1T segment = $1T.ofArray(new byte[size])", Bits.SEGMENT)
                    .addStatement("clear.accept(segment, 0)")
                    .addStatement("return segment")
                    .build());
        }
    }

    private MethodSpec constructor(int version) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("As in version $L: the fields that came later get zero bits.\n", version);
        List<Entry> given = Versioned.in(version, components);
        given.forEach(each -> constructor.addParameter(ValueRecord.type(names, each), names.getter(each)));
        CodeBlock arguments = components.stream()
                .map(each -> each.since() <= version ? CodeBlock.of("$L", names.getter(each)) : absent(each, given))
                .collect(CodeBlock.joining(",$W"));
        return constructor.addStatement("this($L)", arguments).build();
    }

    /** What {@code decode} gives for a component whose bits were left zero. */
    private CodeBlock absent(Entry component, List<Entry> given) {
        if (component.choices().isEmpty()) {
            return zero(component);
        }
        // With no tag, another alternative may own the bits. With one, it is there whenever its older companions are.
        return given.stream()
                .filter(other -> other.choices().equals(component.choices()))
                .filter(ValueRecord::isAlwaysTagged)
                .findFirst()
                .map(other -> CodeBlock.of("$L == null ? null : $L", names.getter(other), zero(component)))
                .orElse(CodeBlock.of("null"));
    }

    private CodeBlock zero(Entry component) {
        return switch (component) {
            case Quantity array
            when array.isArray() ->
                CodeBlock.of("$T.$L($L, 0)", names.type(), names.getter(array), cleared(names.type()));
            case Quantity number -> CodeBlock.of("$L", Primitive.of(number).literal(number.value(0)));
            case Child child -> {
                CodeBlock one = CodeBlock.of("$T.decode($L, 0)", names.type(child), cleared(names.type(child)));
                yield child.isArray()
                        ? CodeBlock.of("$T.nCopies($L, $L)", Collections.class, names.countConstant(child.path()), one)
                        : one;
            }
        };
    }

    private CodeBlock cleared(ClassName layout) {
        if (cleared == null) {
            cleared = names.method("cleared");
        }
        return CodeBlock.of("$1L($2T.SIZE, $2T::clear)", cleared, layout);
    }
}
