package org.ringsmith.generator.lower.value;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** The types in which the values of a description pass through a signature. */
public final class Carriers {
    private Carriers() {}

    public static Type type(ValueType type) {
        // Up to 32 bits, signed or not, travel in the narrow type.
        Basic number = Range.U32.contains(type.range()) || Values.NARROW.contains(type.range()) ? I32 : I64;
        return switch (type) {
            case ValueType.Bool bool -> BOOL;
            case ValueType.IntList list -> Basic.INTS;
            case ValueType.Named(Enumeration named)
            when named.style() != Enumeration.Style.FLAGS -> new Type.Named(named, number);
            default -> number;
        };
    }

    /** The number that an argument of that type stands for; a truth stays one. */
    public static Val read(Val argument, ValueType type) {
        Val raw = argument.type() instanceof Type.Named named ? new Val.Convert(argument, named.code()) : argument;
        return raw.type() == I32 && !Values.NARROW.contains(type.range()) ? raw.unsigned(Integer.SIZE) : raw;
    }

    /** True where an argument, or an item of a list, is outside its range; empty if its type holds no such value. */
    public static Optional<Val> outOfRange(Val argument, ValueType type) {
        Range declared = type.range();
        Range carried;
        if (argument.type() == I32) {
            carried = Values.NARROW.contains(declared) ? Values.NARROW : Range.U32;
        } else if (argument.type() == I64) {
            carried = Range.I64.contains(declared) ? Range.I64 : Range.U64;
        } else {
            return Optional.empty();
        }
        Expr value = new Expr.Named(Expr.Source.OPERAND, "#argument", carried);
        Values values = new Values(Values.Leaves.of(Map.of(value, read(argument, type))));
        Expr fits = values.simplify(Exprs.within(value, declared));
        return Exprs.is(fits, 1) ? Optional.empty() : Optional.of(values.bool(Exprs.not(fits)));
    }

    /** What the author says of a value, or else its name; and what it may be. */
    public static String describe(String name, ValueType type, Origin origin) {
        String said = doc(origin, "`" + name + "`").replace('\n', ' ');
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

    public static String describe(Variable variable) {
        return describe(variable.name(), variable.type(), variable.origin());
    }

    /** The author's words, or else ours. */
    public static String doc(Origin origin, String fallback) {
        return origin.doc().isEmpty() ? fallback : origin.doc();
    }
}
