package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.lang.invoke.VarHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The statements of a method, as they are written. A {@link Code} may stand for a {@code $L}. */
final class Body {
    private final CodeBlock.Builder code = CodeBlock.builder();
    private final Map<String, Type> locals = new LinkedHashMap<>();

    Body line(String format, Object... arguments) {
        code.add(Code.atom(Type.INT, format, arguments).text()).add("\n");
        return this;
    }

    Body comment(String text) {
        // JavaPoet would wrap a comment without its slashes.
        for (String part : text.split("(?<=\\G.{84,96}, )", -1)) {
            line("// $L", part.strip());
        }
        return this;
    }

    Body open(String format, Object... arguments) {
        line(format + " {", arguments);
        code.indent();
        return this;
    }

    /** Ends a block and opens the one that goes with it. */
    Body reopen(String format, Object... arguments) {
        code.unindent();
        return open("} " + format, arguments);
    }

    Body otherwise() {
        return reopen("else");
    }

    Body close() {
        code.unindent();
        return line("}");
    }

    /** An {@code if} around one statement. */
    Body when(Code condition, String format, Object... arguments) {
        return open("if ($L)", condition).line(format, arguments).close();
    }

    Body fence(String kind) {
        return line("$T.$LFence();", VarHandle.class, kind);
    }

    /** Declares a local for the value, and returns it. */
    Code local(String name, Code value) {
        line("$L $L = $L;", value.javaType(), name, value);
        locals.put(name, value.type());
        return Code.atom(value.type(), "$L", name);
    }

    Body add(Body more) {
        code.add(more.build());
        return this;
    }

    Map<String, Type> locals() {
        return locals;
    }

    /** The names and numbers in the code, outside comments. */
    List<String> words() {
        return words(build());
    }

    static List<String> words(CodeBlock code) {
        return List.of(code.toString()
                .replaceAll("//.*|/\\*.*?\\*/|\\b(\\w+\\.)+(?=[A-Z])", "")
                .split("\\W+", -1));
    }

    CodeBlock build() {
        return code.build();
    }
}
