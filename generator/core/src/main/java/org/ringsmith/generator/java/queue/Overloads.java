package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.ValueType;

/** The signatures of earlier versions, which lack what {@code since} marks as later. */
final class Overloads {
    private Overloads() {}

    static CodeBlock summary(int version, List<String> later) {
        return CodeBlock.of(
                "As in version $L, with the default for $L.\n",
                version,
                later.stream().map(name -> "{@code " + name + "}").collect(Collectors.joining(", ")));
    }

    /** A constant, as a Java expression of the type that carries it. */
    static Code constant(JavaValues values, long number, ValueType type) {
        if (type instanceof ValueType.Bool) {
            return Code.atom(Type.BOOLEAN, "$L", number != 0);
        }
        Code code = JavaValues.isInt(type.range()) && (number < 0 || number > 4096)
                ? Code.atom(Type.INT, "$L", number < 0 ? Long.toString(number) : Code.hex(number))
                : Code.number(number);
        return values.write(code, type);
    }
}
