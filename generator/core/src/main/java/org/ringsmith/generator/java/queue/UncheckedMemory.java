package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javax.lang.model.element.Modifier;

/** The members by which a direct class reaches memory: a segment over all of it, and the bulk stores that it needs. */
final class UncheckedMemory {
    static final String SEGMENT = "ALL";

    private static final int WORD = Long.BYTES;

    /** The sizes of the moves. Two of one size, which may overlap, serve every length up to twice that. */
    private static final List<Integer> MOVES = List.of(32, 16, 8);

    private static final int PAD_STEP = 16;

    private final Constants constants;
    private final Map<String, MethodSpec> methods = new LinkedHashMap<>();

    UncheckedMemory(Constants constants) {
        this.constants = constants;
    }

    void addTo(TypeSpec.Builder type) {
        type.addField(FieldSpec.builder(
                                RuntimeTypes.MEMORY_SEGMENT, SEGMENT, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                        .addJavadoc(
                                "A constant over all memory, so that the compiler drops its checks. It must never leave this class.\n")
                        .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                                .addMember("value", "$S", "restricted")
                                .build())
                        .initializer("$T.NULL.reinterpret($T.MAX_VALUE)", RuntimeTypes.MEMORY_SEGMENT, Long.class)
                        .build())
                .addMethods(methods.values());
    }

    /** The method that copies inline bytes to an address. Each class of lengths has a method, short enough to be inlined. */
    String copy(Identifiers.Members members) {
        return method("copy", members, copy -> {
            copy.beginControlFlow("if (length < $L || length > $L)", MOVES.getLast(), 2 * MOVES.getFirst())
                    .addStatement(
                            "$L(from, offset, length, to)",
                            method(
                                    "copy_any",
                                    members,
                                    any -> copying(any)
                                            .addStatement(
                                                    "$T.copy(from, offset, $L, to, length)",
                                                    RuntimeTypes.MEMORY_SEGMENT,
                                                    SEGMENT)));
            for (int size : MOVES) {
                copy.nextControlFlow(size == MOVES.getLast() ? "else" : "else if (length >= " + size + ")")
                        .addStatement(
                                "$L(from, offset, length, to)",
                                method("copy" + size, members, one -> moves(size, one)));
            }
            copying(copy).endControlFlow();
        });
    }

    private static MethodSpec.Builder copying(MethodSpec.Builder method) {
        return method.addParameter(RuntimeTypes.MEMORY_SEGMENT, "from")
                .addParameter(long.class, "offset")
                .addParameter(int.class, "length")
                .addParameter(long.class, "to");
    }

    private void moves(int size, MethodSpec.Builder method) {
        move(size, "offset", "to", copying(method));
        method.addStatement("int more = (length - $L) & $L", size, 2 * size - 1).beginControlFlow("if (more != 0)");
        move(size, "offset + more", "to + more", method);
        method.endControlFlow();
    }

    private void move(int size, String source, String target, MethodSpec.Builder method) {
        String words = constants.handle(size, WORD, ByteOrder.LITTLE_ENDIAN);
        for (int word = 0; word < size / WORD; word++) {
            store(
                    CodeBlock.of("$L", target),
                    word,
                    CodeBlock.of("(long) $L.get(from, $L, $LL)", words, source, word),
                    method);
        }
    }

    /** The method that zeroes the end of a block of that size, as far back as its padding goes. */
    String pad(int byteSize, Identifiers.Members members) {
        return method("pad" + byteSize, members, method -> {
            method.addParameter(long.class, "block").addParameter(long.class, "padding");
            method.beginControlFlow("if (padding > 0)");
            if (byteSize > PAD_STEP) {
                method.addComment("A store that is not needed repeats a later one, which costs less than a branch.")
                        .addStatement("int first = ($L - (int) padding) & $L", byteSize, byteSize - PAD_STEP);
            }
            for (int word = 0; word < PAD_STEP / WORD; word++) {
                for (int at = 0; at < byteSize; at += PAD_STEP) {
                    CodeBlock offset = at == byteSize - PAD_STEP
                            ? CodeBlock.of("$L", at)
                            : at == 0 ? CodeBlock.of("first") : CodeBlock.of("$T.max(first, $L)", Math.class, at);
                    store(CodeBlock.of("block + $L", offset), word, CodeBlock.of("0L"), method);
                }
            }
            method.endControlFlow();
        });
    }

    /** A window's handle would use up more of the room that HotSpot has for inlining, and a request has many of these. */
    private void store(CodeBlock address, int word, CodeBlock value, MethodSpec.Builder method) {
        method.addStatement(
                "$L.set($L, $L$L, $L)",
                constants.loneWord(),
                SEGMENT,
                address,
                word == 0 ? "" : " + " + word * WORD,
                value);
    }

    private String method(String wanted, Identifiers.Members members, Consumer<MethodSpec.Builder> writer) {
        if (!methods.containsKey(wanted)) {
            MethodSpec.Builder method =
                    MethodSpec.methodBuilder(members.newMethod(wanted)).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
            writer.accept(method);
            methods.put(wanted, method.build());
        }
        return Objects.requireNonNull(methods.get(wanted)).name();
    }
}
