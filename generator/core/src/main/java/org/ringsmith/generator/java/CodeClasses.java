package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;

/** Prints enums, error tables, flag sets and constants. */
final class CodeClasses {
    /** More would overflow an enum's static initializer. */
    static final int MAX_MEMBERS = 2000;

    private static final ClassName FLAG_NAMES = Bits.support("FlagNames");

    private CodeClasses() {}

    static TypeSpec of(TypeNames types, Enumeration codes) {
        return codes.style() == Enumeration.Style.FLAGS ? flags(types, codes) : enumeration(types, codes, null);
    }

    static TypeSpec of(TypeNames types, ErrorTable table) {
        return enumeration(types, table.codes(), table.status());
    }

    /** A function from a code to its description. */
    static CodeBlock describer(TypeNames types, Enumeration codes) {
        ClassName type = types.of(codes);
        return codes.builtIn()
                ? CodeBlock.of("code -> $T.toString($T.of(code), $S)", Objects.class, type, "unknown")
                : CodeBlock.of("$T::describe", type);
    }

    static TypeSpec constants(Device device) {
        TypeSpec.Builder type = holder(JavaNames.deviceClass(device, "Constants"))
                .addJavadoc(Docs.paragraphs("The constants of " + Docs.code(device.name()) + "."));
        NameScope names = new NameScope();
        for (Constant constant : device.constants()) {
            if (Range.signed(Long.SIZE).union(Range.U64).contains(constant.value())) {
                Primitive primitive = constant.value().bitLength() < Integer.SIZE ? Primitive.INT : Primitive.LONG;
                String name = names.claim(JavaNames.constantName(constant.name()));
                String literal = primitive.literal(constant.value().longValue());
                type.addField(constant(primitive, name, literal, Docs.of(constant.origin())));
            }
        }
        return type.build();
    }

    static TypeSpec.Builder holder(ClassName name) {
        return TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
    }

    private static FieldSpec constant(Primitive type, String name, String literal, String doc) {
        return FieldSpec.builder(type.type(), name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc(Docs.paragraphs(doc))
                .initializer(literal)
                .build();
    }

    private static TypeSpec flags(TypeNames types, Enumeration flags) {
        Primitive primitive = Primitive.of(flags);
        TypeSpec.Builder type = holder(types.of(flags))
                .addJavadoc(Docs.paragraphs(
                        Docs.of(flags.origin()),
                        "The flags " + Docs.code(flags.name()) + ", to be joined with {@code |}."));
        List<String> names = JavaNames.constantNames(flags);
        for (int i = 0; i < names.size(); i++) {
            Enumeration.Member member = flags.members().get(i);
            type.addField(constant(primitive, names.get(i), primitive.hex(member.value()), Docs.of(member.origin())));
        }
        return type.addMethod(lookup(
                                "describe",
                                primitive,
                                "flags",
                                "The names of the flags that are set, and any other bits in hex.")
                        .returns(String.class)
                        .addStatement("return $L", flagNames(flags))
                        .build())
                .build();
    }

    private static CodeBlock flagNames(Enumeration flags) {
        CodeBlock.Builder chain = CodeBlock.builder().add("new $T(flags)", FLAG_NAMES);
        JavaNames.constantNames(flags).forEach(name -> chain.add("\n.name($S, $L)", name, name));
        return chain.add("\n.toString()").build();
    }

    private static TypeSpec enumeration(TypeNames types, Enumeration codes, @Nullable Mapping status) {
        if (codes.members().size() > MAX_MEMBERS) {
            throw new GenerationException(
                    codes.origin(),
                    codes.name() + " has " + codes.members().size() + " members, and a Java enum holds " + MAX_MEMBERS
                            + "; split it");
        }
        ClassName name = types.of(codes);
        Primitive primitive = Primitive.of(codes);
        TypeSpec.Builder type = TypeSpec.enumBuilder(name)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(Docs.paragraphs(
                        Docs.of(codes.origin()),
                        "The " + (status == null ? "codes " : "error codes ") + Docs.code(codes.name()) + "."));
        List<String> names = JavaNames.constantNames(codes);
        for (int i = 0; i < names.size(); i++) {
            Enumeration.Member member = codes.members().get(i);
            String code = primitive.literal(member.value());
            TypeSpec.Builder constant = status == null
                    ? TypeSpec.anonymousClassBuilder("$L", code)
                    : TypeSpec.anonymousClassBuilder("$L, $L", code, stringLiteral(member.text()));
            type.addEnumConstant(
                    names.get(i),
                    constant.addJavadoc(Docs.paragraphs(Docs.of(member.origin())))
                            .build());
        }
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
        addProperty(type, constructor, primitive.type(), "code", "The number that stands for it.");
        if (status != null) {
            addProperty(
                    type,
                    constructor,
                    ClassName.get(String.class),
                    "text",
                    "What went wrong, or empty if the description does not say.");
            addStatus(types, type, codes, status);
        }
        String known = status == null
                ? "known.name()"
                : "known.text.isEmpty() ? known.name() : known.name() + \": \" + known.text";
        return type.addMethod(constructor.build())
                .addMethod(lookup("of", primitive, "code", "The constant with that code, or null if there is none.")
                        .returns(name)
                        .addCode(search(codes, name, names))
                        .build())
                .addMethod(lookup(
                                "describe",
                                primitive,
                                "code",
                                "The code's name" + (status == null ? "" : " and text") + ", or {@code unknown}.")
                        .returns(String.class)
                        .addStatement("$T known = of(code)", name)
                        .addStatement("return known == null ? $S$W: $L", "unknown", known)
                        .build())
                .build();
    }

    /** In ASCII, so that the file compiles under any encoding. */
    private static String stringLiteral(String text) {
        StringBuilder literal = new StringBuilder("\"");
        text.chars()
                .forEach(c -> literal.append(
                        switch (c) {
                            case '"', '\\' -> "\\" + (char) c;
                            case '\n' -> "\\n";
                            default ->
                                c < ' '
                                        ? "\\%03o".formatted(c)
                                        : c > '~' ? "\\u%04x".formatted(c) : Character.toString(c);
                        }));
        return literal.append('"').toString();
    }

    private static void addProperty(
            TypeSpec.Builder type, MethodSpec.Builder constructor, TypeName kind, String name, String doc) {
        constructor.addParameter(kind, name).addStatement("this.$1L = $1L", name);
        type.addField(kind, name, Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.methodBuilder(name)
                        .addJavadoc(Docs.paragraphs(doc))
                        .addModifiers(Modifier.PUBLIC)
                        .returns(kind)
                        .addStatement("return $L", name)
                        .build());
    }

    private static void addStatus(TypeNames types, TypeSpec.Builder type, Enumeration codes, Mapping status) {
        MapClass rows = new MapClass(types, status, types.of(codes), JavaNames.constantNames(codes));
        String orNull = rows.isTotal() ? "." : ", or null if it stands for none.";
        type.addMethod(MethodSpec.methodBuilder("status")
                        .addJavadoc(Docs.paragraphs("The status that it stands for" + orNull))
                        .addModifiers(Modifier.PUBLIC)
                        .returns(rows.resultType())
                        .addStatement("return statusOf(code)")
                        .build())
                .addMethod(lookup(
                                "statusOf",
                                Primitive.of(codes),
                                "code",
                                "The status that a code, known or not, stands for" + orNull)
                        .returns(rows.resultType())
                        .addCode(rows.body(List.of("code")))
                        .build());
    }

    private static CodeBlock search(Enumeration codes, ClassName type, List<String> names) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (Primitive.of(codes) == Primitive.LONG) {
            return code.beginControlFlow("for ($T known : values())", type)
                    .beginControlFlow("if (known.code == code)")
                    .addStatement("return known")
                    .endControlFlow()
                    .endControlFlow()
                    .addStatement("return null")
                    .build();
        }
        code.beginControlFlow("return switch (code)");
        Set<Long> seen = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            long value = codes.members().get(i).value();
            if (seen.add(value)) {
                code.addStatement("case $L -> $L", Primitive.INT.literal(value), names.get(i));
            }
        }
        return code.addStatement("default -> null").unindent().add("};\n").build();
    }

    private static MethodSpec.Builder lookup(String name, Primitive type, String parameter, String doc) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc(Docs.paragraphs(doc))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(type.type(), parameter);
    }
}
