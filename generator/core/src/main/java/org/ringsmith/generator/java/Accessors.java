package org.ringsmith.generator.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Objects;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.TypeNames;
import org.ringsmith.generator.plan.Piece;
import org.ringsmith.generator.plan.Quantity;

/** Prints the getters and setters of one quantity. */
final class Accessors {
    private final LayoutNames names;
    private final Quantity quantity;
    private final Primitive type;

    Accessors(LayoutNames names, Quantity quantity) {
        this.names = names;
        this.quantity = quantity;
        this.type = Primitive.of(quantity);
    }

    void addTo(TypeSpec.Builder layout) {
        layout.addMethod(getter());
        if (quantity.isArray()) {
            layout.addMethod(arrayGetter());
        }
        layout.addMethod(setter());
        Enumeration codes = quantity.type();
        if (quantity.isArray()) {
            layout.addMethod(arraySetter());
        } else if (codes != null && codes.style() != Enumeration.Style.FLAGS) {
            layout.addMethod(enumSetter(codes));
        }
    }

    /** What a quantity's value means, for Javadoc. */
    static String meaning(TypeNames types, Quantity quantity) {
        Enumeration codes = quantity.type();
        String named = codes == null
                ? ""
                : (codes.style() == Enumeration.Style.FLAGS ? "Flags of" : "A code of") + " {@link "
                        + (codes.builtIn()
                                ? types.of(codes).canonicalName()
                                : types.of(codes).simpleName()) + "}. ";
        boolean fillsType = !quantity.mayBeNegative()
                && quantity.range().bits() >= Primitive.of(quantity).bits();
        return (named + quantity.meaning() + (fillsType && codes == null ? " Unsigned." : "")).strip();
    }

    private MethodSpec getter() {
        String place = (quantity.isArray() ? "One element of " : "") + Docs.code(quantity.path()) + ": "
                + quantity.place() + ". " + meaning(names.types(), quantity);
        return onElement(names.getter(quantity))
                .addJavadoc(Docs.paragraphs(Docs.of(quantity.origin()), place))
                .returns(type.type())
                .addStatement("return $L", names.read(quantity))
                .build();
    }

    /** Adds what refuses a setter's {@code value}, and returns its raw bits. */
    static Operand checkedValue(LayoutNames names, Quantity quantity, CodeBlock.Builder code) {
        Primitive type = Primitive.of(quantity);
        Long fixed = quantity.fixed();
        Operand value = Operand.of(type, "value");
        if (fixed != null) {
            String literal = type.literal(quantity.value(fixed));
            code.addStatement("$T.checkFixed($S, value == $L)", Bits.CODEC, names.label(quantity), literal);
        }
        return fixed != null && quantity.isPlain()
                ? value
                : Bits.checked(quantity, names.label(quantity), value, new NameScope(), code);
    }

    /** The code of a setter's {@code value}, which is a constant of the enum. */
    static CodeBlock codeOfValue(Enumeration codes, Quantity quantity) {
        return Operand.of(Primitive.of(codes), "value.code()")
                .as(Primitive.of(quantity), true)
                .code();
    }

    private MethodSpec setter() {
        CodeBlock.Builder code = CodeBlock.builder();
        Operand raw = checkedValue(names, quantity, code);
        if (quantity.pieces().size() > 1) {
            code.addStatement("$T.checkBounds(segment, offset, SIZE)", Bits.CODEC);
        }
        for (Piece piece : quantity.pieces()) {
            CodeBlock address = names.address(quantity, piece.unit());
            Operand word = Bits.placed(quantity, piece, raw);
            if (!piece.fillsUnit()) {
                Primitive register = Bits.register(piece.unit());
                String others = "others"
                        + (quantity.pieces().size() > 1 ? quantity.pieces().indexOf(piece) : "");
                Operand kept =
                        Bits.load("segment", piece.unit(), address).apply("&", "~" + register.hex(piece.unitMask()));
                code.addStatement("$T $L = $L", register.type(), others, kept.code());
                word = Operand.of(register, others).apply("|", word.enclosed());
            }
            code.addStatement(Bits.store("segment", piece.unit(), address, word));
        }
        return onElement(names.setter(quantity))
                .addJavadoc(setterDoc(quantity.isArray() ? "one element of " : "", ""))
                .addParameter(type.type(), "value")
                .addCode(code.build())
                .build();
    }

    private MethodSpec enumSetter(Enumeration codes) {
        return LayoutNames.onLayout(names.setter(quantity))
                .addJavadoc(setterDoc("", " to a constant's code"))
                .addParameter(names.types().of(codes), "value")
                .addStatement("$L(segment, offset, $L)", names.setter(quantity), codeOfValue(codes, quantity))
                .build();
    }

    private MethodSpec arrayGetter() {
        MethodSpec.Builder getter = LayoutNames.onLayout(names.getter(quantity))
                .addJavadoc(Docs.paragraphs("All of " + Docs.code(quantity.path()) + ", in a new array."))
                .returns(Primitive.typeOf(quantity));
        String count = names.countConstant(quantity);
        if (quantity.isBytes()) {
            return getter.addStatement("return segment.asSlice($L, $L).toArray(U8)", names.firstByte(quantity), count)
                    .build();
        }
        return getter.addStatement("$1T[] values = new $1T[$2L]", type.type(), count)
                .beginControlFlow("for (int i = 0; i < $L; i++)", count)
                .addStatement("values[i] = $L(segment, offset, i)", names.getter(quantity))
                .endControlFlow()
                .addStatement("return values")
                .build();
    }

    private MethodSpec arraySetter() {
        String count = names.countConstant(quantity);
        MethodSpec.Builder setter = LayoutNames.onLayout(names.setter(quantity))
                .addJavadoc(setterDoc("all of ", ""))
                .addParameter(Primitive.typeOf(quantity), "values")
                .addCode(checkArray(quantity, names.label(quantity), "values", count, "value"));
        if (quantity.isBytes()) {
            return setter.addStatement(
                            "$T.copy(values, 0, segment, U8, $L, $L)", Bits.SEGMENT, names.firstByte(quantity), count)
                    .build();
        }
        return setter.addStatement("$T.checkBounds(segment, offset, SIZE)", Bits.CODEC)
                .beginControlFlow("for (int i = 0; i < $L; i++)", count)
                .addStatement("$L(segment, offset, i, values[i])", names.setter(quantity))
                .endControlFlow()
                .build();
    }

    /** Refuses an array of the wrong length, or one with an element that does not fit. */
    static CodeBlock checkArray(Quantity quantity, String label, String array, Object count, String element) {
        CodeBlock.Builder code =
                CodeBlock.builder().addStatement("$T.checkLength($S, $L.length, $L)", Bits.CODEC, label, array, count);
        Primitive type = Primitive.of(quantity);
        if (quantity.isBytes() || Bits.needsNoCheck(quantity)) {
            return code.build();
        }
        return code.beginControlFlow("for ($T $L : $L)", type.type(), element, array)
                .addStatement(Bits.check(quantity, label, Operand.of(type, element)))
                .endControlFlow()
                .build();
    }

    private CodeBlock setterDoc(String before, String after) {
        return Docs.paragraphs("Sets " + before + Docs.code(quantity.path()) + after + ".");
    }

    private MethodSpec.Builder onElement(String name) {
        MethodSpec.Builder method = LayoutNames.onLayout(name);
        if (quantity.isArray()) {
            method.addParameter(TypeName.INT, "index")
                    .addStatement("$T.checkIndex(index, $L)", Objects.class, names.countConstant(quantity));
        }
        return method;
    }
}
