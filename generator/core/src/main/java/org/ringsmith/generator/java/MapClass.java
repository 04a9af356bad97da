package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;

/** Prints a map's rows as a lookup. Keys are codes, so that one which no enum knows still reaches the wildcards. */
final class MapClass {
    private static final int MAX_CASES_IN_ROW = 16;

    private final TypeNames types;
    private final Mapping map;
    private final ClassName owner;
    private final List<String> constantsInScope;
    private final Map<String, List<String>> kindNames = new HashMap<>();
    private final Map<String, List<String>> memberNames = new HashMap<>();

    MapClass(TypeNames types, Mapping map, ClassName owner, List<String> constantsInScope) {
        this.types = types;
        this.map = map;
        this.owner = owner;
        this.constantsInScope = constantsInScope;
    }

    static TypeSpec of(TypeNames types, Mapping map) {
        return new MapClass(types, map, types.of(map), List.of()).build();
    }

    private TypeSpec build() {
        TypeSpec.Builder type = CodeClasses.holder(owner)
                .addJavadoc(Docs.paragraphs(Docs.of(map.origin()), "The map " + Docs.code(map.name()) + "."));
        String orNull = isTotal() ? "." : ", or null where the map says {@code invalid} or has no row.";
        MethodSpec.Builder byCode = lookup("The value for these keys" + orNull);
        MethodSpec.Builder byConstant = lookup("The same, with constants in place of their codes.");
        NameScope scope = new NameScope();
        List<String> subjects = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        boolean hasEnumKey = false;
        for (Variable key : map.keys()) {
            String name = scope.claim(JavaNames.memberName(key.name()));
            boolean isKind = key.type() instanceof ValueType.Kind;
            boolean isEnum = !isKind && !type(key.type()).isPrimitive();
            byCode.addParameter(
                    isKind ? type(key.type()) : primitive(key.type()).type(), name);
            byConstant.addParameter(type(key.type()), name);
            subjects.add(name);
            arguments.add(isEnum ? name + ".code()" : name);
            hasEnumKey |= isEnum;
        }
        type.addMethod(byCode.addCode(body(subjects)).build());
        if (hasEnumKey) {
            type.addMethod(byConstant
                    .addStatement("return lookup($L)", String.join(", ", arguments))
                    .build());
        }
        Stream.concat(map.keys().stream().map(Variable::type), Stream.of(map.result()))
                .filter(ValueType.Kind.class::isInstance)
                .map(kind -> ((ValueType.Kind) kind).requests())
                .distinct()
                .forEach(requests -> type.addType(kinds(requests)));
        return type.build();
    }

    private MethodSpec.Builder lookup(String doc) {
        return MethodSpec.methodBuilder("lookup")
                .addJavadoc(Docs.paragraphs(doc))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(resultType());
    }

    private TypeSpec kinds(Requests requests) {
        TypeSpec.Builder kinds = TypeSpec.enumBuilder(kindType(requests))
                .addJavadoc(Docs.paragraphs("The kinds of request in " + Docs.code(requests.name()) + "."))
                .addModifiers(Modifier.PUBLIC);
        kindNames(requests).forEach(kinds::addEnumConstant);
        return kinds.build();
    }

    private ClassName kindType(Requests requests) {
        return types.nested(owner, JavaNames.typeName(requests.name()) + "Kind");
    }

    private List<String> kindNames(Requests requests) {
        return kindNames.computeIfAbsent(requests.name(), name -> {
            NameScope scope = new NameScope();
            return requests.kinds().stream()
                    .map(kind -> scope.claim(JavaNames.constantName(kind.name())))
                    .toList();
        });
    }

    /** Whether every key has a value. */
    boolean isTotal() {
        return map.rows().stream().allMatch(row -> row.result() != null)
                && map.rows().stream().anyMatch(MapClass::matchesAll);
    }

    TypeName resultType() {
        return isTotal() ? type(map.result()) : type(map.result()).box();
    }

    CodeBlock body(List<String> subjects) {
        List<Mapping.Row> rows =
                map.rows().stream().takeWhile(row -> !matchesAll(row)).toList();
        CodeBlock otherwise = value(
                rows.size() < map.rows().size() ? map.rows().get(rows.size()).result() : null);
        ValueType first = map.keys().getFirst().type();
        boolean switches = subjects.size() == 1
                && primitive(first) == Primitive.INT
                && rows.stream()
                        .allMatch(row -> first instanceof ValueType.Kind
                                || row.patterns().getFirst().values().size() <= MAX_CASES_IN_ROW);
        return switches ? asSwitch(subjects.getFirst(), rows, otherwise) : asTests(subjects, rows, otherwise);
    }

    private CodeBlock asSwitch(String subject, List<Mapping.Row> rows, CodeBlock otherwise) {
        ValueType key = map.keys().getFirst().type();
        CodeBlock.Builder code = CodeBlock.builder().beginControlFlow("return switch ($L)", subject);
        Set<Long> seen = new HashSet<>();
        for (Mapping.Row row : rows) {
            CodeBlock cases = row.patterns().getFirst().values().stream()
                    .filter(value -> seen.add(value.number()))
                    .map(value -> key instanceof ValueType.Kind kind
                            ? kindNames(kind.requests()).get((int) value.number())
                            : Primitive.INT.literal(value.number()))
                    .map(CodeBlock::of)
                    .collect(CodeBlock.joining(",$W"));
            if (!cases.isEmpty()) {
                code.add(
                        "case $L -> $L;$L\n",
                        cases,
                        value(row.result()),
                        key instanceof ValueType.Kind ? "" : comment(row));
            }
        }
        return code.addStatement("default -> $L", otherwise)
                .unindent()
                .add("};\n")
                .build();
    }

    private CodeBlock asTests(List<String> subjects, List<Mapping.Row> rows, CodeBlock otherwise) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (Mapping.Row row : rows) {
            List<CodeBlock> tests = new ArrayList<>();
            boolean alone = row.patterns().stream()
                            .filter(pattern -> !pattern.isWildcard())
                            .count()
                    == 1;
            for (int i = 0; i < subjects.size(); i++) {
                Mapping.Pattern pattern = row.patterns().get(i);
                if (!pattern.isWildcard()) {
                    CodeBlock test = test(subjects.get(i), map.keys().get(i).type(), pattern);
                    tests.add(alone || pattern.values().size() == 1 ? test : CodeBlock.of("($L)", test));
                }
            }
            code.add("if ($L) {$L\n", CodeBlock.join(tests, "$W&& "), comment(row))
                    .indent()
                    .addStatement("return $L", value(row.result()))
                    .endControlFlow();
        }
        return code.addStatement("return $L", otherwise).build();
    }

    private CodeBlock test(String subject, ValueType key, Mapping.Pattern pattern) {
        if (key instanceof ValueType.Kind) {
            return pattern.values().stream()
                    .map(value -> CodeBlock.of("$L == $L", subject, constant(key, value)))
                    .collect(CodeBlock.joining("$W|| "));
        }
        return Bits.isOneOf(
                subject,
                primitive(key),
                pattern.values().stream().map(Mapping.Value::number).toList());
    }

    /** The names of the codes that a row matches. */
    private String comment(Mapping.Row row) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < map.keys().size(); i++) {
            if (map.keys().get(i).type() instanceof ValueType.Named) {
                row.patterns().get(i).values().forEach(value -> names.add(value.name()));
            }
        }
        String joined = names.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining(", "));
        return joined.isEmpty() ? "" : " // " + joined;
    }

    private CodeBlock value(Mapping.@Nullable Value value) {
        return value == null ? CodeBlock.of("null") : constant(map.result(), value);
    }

    private CodeBlock constant(ValueType type, Mapping.Value value) {
        if (type instanceof ValueType.Kind kind) {
            return CodeBlock.of(
                    "$T.$L",
                    kindType(kind.requests()),
                    kindNames(kind.requests()).get((int) value.number()));
        }
        if (type instanceof ValueType.Named(Enumeration codes) && codes.style() != Enumeration.Style.FLAGS) {
            ClassName name = types.of(codes);
            boolean obscured = constantsInScope.contains(name.simpleName());
            return codes.member(value.number())
                    .map(member -> memberNames
                            .computeIfAbsent(codes.name(), key -> JavaNames.constantNames(codes))
                            .get(codes.members().indexOf(member)))
                    .map(member -> obscured
                            ? CodeBlock.of("$L.$L", name.canonicalName(), member)
                            : CodeBlock.of("$T.$L", name, member))
                    .orElse(CodeBlock.of("null"));
        }
        return CodeBlock.of(primitive(type).literal(value.number()));
    }

    private TypeName type(ValueType type) {
        return switch (type) {
            case ValueType.Kind kind -> kindType(kind.requests());
            case ValueType.Named(Enumeration codes) when codes.style() != Enumeration.Style.FLAGS -> types.of(codes);
            default -> primitive(type).type();
        };
    }

    private static Primitive primitive(ValueType type) {
        return type instanceof ValueType.Bool ? Primitive.BOOLEAN : Primitive.of(type.range());
    }

    private static boolean matchesAll(Mapping.Row row) {
        return row.patterns().stream().allMatch(Mapping.Pattern::isWildcard);
    }
}
