package org.ringsmith.generator.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.Alternative;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.EncodeMethod;
import org.ringsmith.generator.plan.EncodePlan;
import org.ringsmith.generator.plan.LayoutPlan;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.ShortNames;
import org.ringsmith.generator.plan.Store;

/** Prints one method that takes fields as arguments and stores each word once. */
final class EncodeMethodPrinter {
    private final LayoutNames names;
    private final EncodePlan plan;
    private final NameScope locals = new NameScope();
    private final Map<String, String> parameters = new HashMap<>();
    private final Map<String, Operand> rawBits = new HashMap<>();
    private final CodeBlock.Builder code = CodeBlock.builder();
    private final String segment;
    private final String offset;
    private final String target;
    private final String index;

    private EncodeMethodPrinter(LayoutNames names, EncodePlan plan) {
        this.names = names;
        this.plan = plan;
        plan.inputs().forEach(input -> parameters.put(input.path(), locals.claim(parameterName(input))));
        segment = locals.claim(locals.isFree("segment") ? "segment" : "memory");
        offset = locals.claim(locals.isFree("offset") ? "offset" : "position");
        target = locals.claim("target");
        index = locals.claim("i");
    }

    static MethodSpec of(LayoutNames names, EncodeMethod method) {
        LayoutPlan.Word word = method.variant().word();
        String with = method.variant().names().stream().map(Docs::code).collect(Collectors.joining(" and "));
        String summary = word == null
                ? "Writes every byte" + (with.isEmpty() ? "" : ", with " + with + " chosen") + ", and reads none."
                : "Writes all of the word " + Docs.code(word.path()) + ", without reading it.";
        return new EncodeMethodPrinter(names, method.plan())
                .method(names.encoder(method), (summary + " " + method.age()).strip());
    }

    private MethodSpec method(String name, String summary) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(Bits.SEGMENT, segment)
                .addParameter(long.class, offset);
        List<String> docs = new ArrayList<>(List.of(summary));
        for (Quantity input : plan.inputs()) {
            method.addParameter(Primitive.typeOf(input), parameter(input));
            docs.add("@param " + parameter(input) + " " + input.place() + ". "
                    + Accessors.meaning(names.types(), input));
            check(input);
        }
        plan.alternatives().forEach(this::checkTag);
        // The JIT compiler keeps the slice in registers, and drops the bounds checks of the stores into it.
        code.addStatement("$T $L = $L.asSlice($L, SIZE)", Bits.SEGMENT, target, segment, offset);
        plan.stores().forEach(this::store);
        return method.addJavadoc(Docs.paragraphs(docs.toArray(String[]::new)))
                .addCode(code.build())
                .build();
    }

    /** A nested layout's field is called after the member and the field, as in {@code remoteKey}. */
    private String parameterName(Quantity input) {
        if (names.declares(input)) {
            return names.getter(input);
        }
        String path = input.path();
        String member = path.substring(0, Math.max(path.lastIndexOf('.'), 0));
        for (Child child : names.plan().children()) {
            if (path.startsWith(child.path() + ".") || path.startsWith(child.path() + "[")) {
                String element = path.substring(
                        child.path().length(), path.indexOf('.', child.path().length()));
                String stem = ShortNames.lastStep(child.path()) + element;
                String prefix = child.path() + element + ".";
                boolean unique = plan.inputs().stream()
                        .filter(other ->
                                other.path().startsWith(prefix) && !other.path().equals(path))
                        .noneMatch(other -> ShortNames.lastStep(other.path()).equals(ShortNames.lastStep(path)));
                member = unique ? stem : member;
            }
        }
        return JavaNames.memberName(member + "." + ShortNames.lastStep(path));
    }

    private String parameter(Quantity input) {
        return Objects.requireNonNull(parameters.get(input.path()));
    }

    private void check(Quantity input) {
        Primitive type = Primitive.of(input);
        String label = names.label(input);
        if (input.isArray()) {
            code.add(Accessors.checkArray(input, label, parameter(input), input.count(), locals.claim("element")));
            Operand element = Operand.of(type, "$L[$L]", parameter(input), index);
            rawBits.put(
                    input.path(),
                    input.isPlain() ? element : Operand.of(Primitive.LONG, "$L", Bits.check(input, label, element)));
        } else {
            rawBits.put(input.path(), Bits.checked(input, label, Operand.of(type, parameter(input)), locals, code));
        }
    }

    private void checkTag(Alternative alternative) {
        Alternative.Tag tag = alternative.tag();
        if (tag != null && parameters.containsKey(tag.field().path())) {
            code.addStatement(
                    "$T.checkTag($S, $L, $S)",
                    Bits.CODEC,
                    names.label(tag.field()),
                    selects(tag, parameter(tag.field())),
                    alternative.name());
        }
    }

    static CodeBlock selects(Alternative.Tag tag, String subject) {
        CodeBlock listed = Bits.isOneOf(subject, Primitive.of(tag.field()), tag.values());
        return tag.otherwise() ? CodeBlock.of("!($L)", listed) : listed;
    }

    private void store(Store store) {
        switch (store) {
            case Store.Zeros zeros ->
                code.addStatement("$T.zero($L, $L, $L)", Bits.CODEC, target, zeros.byteOffset(), zeros.byteSize());
            case Store.Copy copy ->
                code.addStatement(
                        "$T.copy($L, 0, $L, U8, $L, $L)",
                        Bits.SEGMENT,
                        parameter(copy.input()),
                        target,
                        copy.byteOffset(),
                        copy.input().count());
            case Store.Assemble word when word.count() == 0 -> assemble(word, CodeBlock.of("$L", word.byteOffset()));
            case Store.Assemble word -> {
                code.beginControlFlow("for (int $1L = 0; $1L < $2L; $1L++)", index, word.count());
                assemble(word, CodeBlock.of("$L + $LL * $L", word.byteOffset(), word.stride(), index));
                code.endControlFlow();
            }
        }
    }

    private void assemble(Store.Assemble word, CodeBlock address) {
        Primitive register = Bits.register(word.unit());
        List<Operand> terms = new ArrayList<>();
        if (word.constant() != 0 || word.terms().isEmpty()) {
            terms.add(Operand.of(register, register.hex(word.constant())));
        }
        for (Store.Term term : word.terms()) {
            terms.add(Bits.placed(
                    term.input(),
                    term.piece(),
                    Objects.requireNonNull(rawBits.get(term.input().path()))));
        }
        code.addStatement(Bits.store(target, word.unit(), address, Operand.union(terms)));
    }
}
