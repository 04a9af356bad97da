package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import org.ringsmith.generator.ir.Val;

/** The statements of a method, as they are written. A {@link Val} or a {@link Code} may stand for a {@code $L}. */
public final class Body {
    /** Roughly what a call on a field takes, beside its arguments. */
    private static final int BYTES_OF_A_LINE = 8;

    private final ValPrinter printer;
    private final CodeBlock.Builder code = CodeBlock.builder();
    private int byteSize;

    public Body(ValPrinter printer) {
        this.printer = printer;
    }

    public Body line(String format, Object... arguments) {
        byteSize += BYTES_OF_A_LINE;
        for (Object argument : arguments) {
            byteSize += argument instanceof Val value ? CodeSize.of(value) : 0;
        }
        code.add(printer.format(format, arguments)).add("\n");
        return this;
    }

    public Body comment(String text) {
        // JavaPoet would wrap a comment without its slashes.
        for (String part : text.split("(?<=\\G.{84,96}, )", -1)) {
            code.add("// $L\n", part.strip());
        }
        return this;
    }

    public Body open(String format, Object... arguments) {
        line(format + " {", arguments);
        code.indent();
        return this;
    }

    /** Ends a block and opens the one that goes with it. */
    Body reopen(String format, Object... arguments) {
        code.unindent();
        return open("} " + format, arguments);
    }

    public Body otherwise() {
        return reopen("else");
    }

    public Body close() {
        code.unindent().add("}\n");
        return this;
    }

    /** An {@code if} around one statement. */
    public Body when(Val condition, String format, Object... arguments) {
        return open("if ($L)", condition).line(format, arguments).close();
    }

    public Body add(Body more) {
        byteSize += more.byteSize;
        code.add(more.build());
        return this;
    }

    /** An estimate of its bytecode, for a method that has no IR to measure. */
    public int byteSize() {
        return byteSize;
    }

    public CodeBlock build() {
        return code.build();
    }
}
