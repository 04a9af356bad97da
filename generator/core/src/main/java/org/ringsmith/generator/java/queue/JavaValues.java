package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.generator.java.JavaNames;

/** How the values of a description pass through Java signatures. */
final class JavaValues {
    private final Device device;

    JavaValues(Device device) {
        this.device = device;
    }

    TypeName type(ValueType type) {
        return switch (type) {
            case ValueType.Bool bool -> TypeName.BOOLEAN;
            case ValueType.IntList list -> ArrayTypeName.of(TypeName.LONG);
            default ->
                enumClass(type).map(TypeName.class::cast).orElse(isInt(type.range()) ? TypeName.INT : TypeName.LONG);
        };
    }

    Optional<ClassName> enumClass(ValueType type) {
        return type instanceof ValueType.Named(Enumeration named) && named.style() != Enumeration.Style.FLAGS
                ? Optional.of(JavaNames.className(device, named))
                : Optional.empty();
    }

    /** Up to 32 bits, signed or not, travel in an {@code int}. */
    static boolean isInt(Range range) {
        return Range.U32.contains(range) || ExprPrinter.JAVA_INT.contains(range);
    }

    /** All that the Java type of a value in this range can be taken to mean. */
    static Range javaRange(Range range) {
        if (isInt(range)) {
            return ExprPrinter.JAVA_INT.contains(range) ? ExprPrinter.JAVA_INT : Range.U32;
        }
        return javaLongRange(range);
    }

    static Range javaLongRange(Range range) {
        return ExprPrinter.JAVA_LONG.contains(range) ? ExprPrinter.JAVA_LONG : Range.U64;
    }

    /** The value that a Java expression of that type stands for. */
    Code read(String java, ValueType type) {
        if (type instanceof ValueType.Bool) {
            return Code.atom(Type.BOOLEAN, "$L", java);
        }
        String number = enumClass(type).isPresent() ? java + ".code()" : java;
        Code raw = Code.atom(isInt(type.range()) ? Type.INT : Type.LONG, "$L", number);
        return javaRange(type.range()).equals(Range.U32) ? Code.unsigned(raw, Integer.SIZE) : raw;
    }

    /** A number as a Java expression of that type. An enum is null for a code that it lacks. */
    Code write(Code number, ValueType type) {
        if (type instanceof ValueType.Bool) {
            return number.operate("!=", Code.Binding.COMPARISON, Code.number(0));
        }
        Code narrowed = isInt(type.range()) ? number.asInt() : number;
        return enumClass(type)
                .map(name -> Code.atom(Type.INT, "$T.of($L)", name, narrowed))
                .orElse(narrowed);
    }

    /** True for an argument of a Java type that is wider than its declared range, and outside that range. */
    static Optional<Code> outOfRange(Code argument, Range declared, Range java) {
        Expr value = new Expr.Named(Expr.Source.OPERAND, "#argument", java);
        ExprPrinter printer =
                new ExprPrinter((expr, self) -> expr.equals(value) ? argument : null, new Ranges(List.of()), Set.of());
        Expr fits = printer.simplify(Exprs.within(value, declared));
        return Exprs.is(fits, 1) ? Optional.empty() : Optional.of(printer.bool(Exprs.not(fits)));
    }

    Optional<Code> outOfRange(String java, ValueType type) {
        return type instanceof ValueType.Bool || enumClass(type).isPresent()
                ? Optional.empty()
                : outOfRange(read(java, type), type.range(), javaRange(type.range()));
    }

    /** For Javadoc: what the author says of a value, or else its name; and what it may be. */
    static String describe(String name, ValueType type, Origin origin) {
        String said = origin.doc().isEmpty()
                ? "{@code " + name + "}"
                : JavaNames.javadoc(origin.doc().replace('\n', ' '));
        if (type instanceof ValueType.Int(Range range)) {
            boolean whole = range.equals(Range.unsigned(range.bits()));
            return said
                    + (whole
                            ? " (unsigned, " + range.bits() + " bits)"
                            : " (" + range.min() + " to " + range.max() + ")");
        }
        return type instanceof ValueType.Named named
                ? said + " (" + named.enumeration().name() + ")"
                : said;
    }
}
