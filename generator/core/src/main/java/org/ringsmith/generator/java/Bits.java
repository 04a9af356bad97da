package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.plan.Piece;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.Run;
import org.ringsmith.generator.plan.Unit;

/** Prints the shifts, masks and checks between values and units. */
final class Bits {
    static final ClassName CODEC = support("Codec");
    static final ClassName SEGMENT = ClassName.get("java.lang.foreign", "MemorySegment");

    private Bits() {}

    static ClassName support(String name) {
        return ClassName.get(JavaNames.RUNTIME_PACKAGE + ".support", name);
    }

    /** The type in which a unit is assembled. */
    static Primitive register(Unit unit) {
        return unit.byteSize() == Long.BYTES ? Primitive.LONG : Primitive.INT;
    }

    static Operand load(String segment, Unit unit, CodeBlock address) {
        return Operand.of(register(unit), "$L.get($L, $L)", segment, wordType(unit), address);
    }

    static CodeBlock store(String segment, Unit unit, CodeBlock address, Operand word) {
        return CodeBlock.of("$L.set($L, $L, $L)", segment, wordType(unit), address, narrowed(unit, word));
    }

    static CodeBlock narrowed(Unit unit, Operand word) {
        return switch (unit.byteSize()) {
            case 1 -> CodeBlock.of("(byte) $L", word.enclosed());
            case 2 -> CodeBlock.of("(short) $L", word.enclosed());
            default -> word.code();
        };
    }

    static String wordType(Unit unit) {
        return unit.typeName().toUpperCase(Locale.ROOT);
    }

    /** The quantity's value, given how to load its units. */
    static CodeBlock value(Quantity quantity, Function<Unit, Operand> load) {
        Primitive type = Primitive.of(quantity);
        if (type == Primitive.BOOLEAN) {
            Piece bit = quantity.pieces().getFirst();
            return load.apply(bit.unit()).and(bit.unitMask()).apply("!=", 0).code();
        }
        Operand value = Operand.union(quantity.pieces().stream()
                .map(piece -> extracted(piece, load.apply(piece.unit()), type))
                .toList());
        Field.Encoding encoding = quantity.encoding();
        if (encoding.signed()) {
            int spare = type.bits() - quantity.bits();
            value = value.shift("<<", spare).shift(">>", spare);
        }
        if (encoding.scale() != 1) {
            value = value.apply("*", type.literal(encoding.scale()));
        }
        if (encoding.bias() != 0) {
            value = value.apply(encoding.bias() < 0 ? "-" : "+", type.literal(Math.abs(encoding.bias())));
        }
        return value.code();
    }

    private static Operand extracted(Piece piece, Operand word, Primitive type) {
        Operand run = word.shift(">>>", piece.unitBit());
        if (piece.unitBit() + piece.bits() < word.type().bits()) {
            run = run.and(Piece.mask(piece.bits()));
        }
        return run.as(type, piece.bits() == Integer.SIZE).shift("<<", piece.valueBit());
    }

    /** Adds what refuses a value that does not fit, and returns its raw bits. Those above its width are clear. */
    static Operand checked(Quantity quantity, String label, Operand value, NameScope locals, CodeBlock.Builder code) {
        if (needsNoCheck(quantity)) {
            return value;
        }
        if (quantity.isPlain()) {
            code.addStatement(check(quantity, label, value));
            return value;
        }
        String local = locals.claim(value.code().toString().replaceAll("\\W", "") + "Bits");
        code.addStatement("long $L = $L", local, check(quantity, label, value));
        return Operand.of(Primitive.LONG, "$L", local);
    }

    static boolean needsNoCheck(Quantity quantity) {
        return quantity.isFlag()
                || (quantity.isPlain()
                        && quantity.bits() == Primitive.of(quantity).bits());
    }

    /** A call that refuses a misfit. Unless the quantity is plain, its result is the raw bits. */
    static CodeBlock check(Quantity quantity, String label, Operand value) {
        if (quantity.isPlain()) {
            return CodeBlock.of("$T.checkFits($S, $L, $L)", CODEC, label, value.code(), quantity.bits());
        }
        Field.Encoding encoding = quantity.encoding();
        return CodeBlock.of(
                "$T.$L($S, $L, $L, $L, $L)",
                CODEC,
                encoding.signed() ? "signedBits" : "unsignedBits",
                label,
                value.code(),
                quantity.bits(),
                number(encoding.scale()),
                number(encoding.bias()));
    }

    static String number(long value) {
        return (value == (int) value ? Primitive.INT : Primitive.LONG).literal(value);
    }

    /** One piece of the raw bits, moved to its place in the unit. */
    static Operand placed(Quantity quantity, Piece piece, Operand raw) {
        Primitive register = register(piece.unit());
        if (raw.type() == Primitive.BOOLEAN) {
            String one = register.literal(1) + (piece.unitBit() == 0 ? "" : " << " + piece.unitBit());
            return new Operand(CodeBlock.of("$L ? $L : 0", raw.code(), one), register, false);
        }
        Operand run = raw.shift(">>>", piece.valueBit());
        if (piece.valueBit() + piece.bits() < quantity.bits() && !piece.endsUnit()) {
            run = run.and(Piece.mask(piece.bits()));
        }
        boolean usesSignBit = piece.bits() == Integer.SIZE && !piece.endsUnit();
        return run.as(register, usesSignBit).shift("<<", piece.unitBit());
    }

    /** Whether a subject has one of the values, with runs of them as ranges. */
    static CodeBlock isOneOf(Object subject, Primitive type, List<Long> values) {
        List<Run> runs = Run.of(values);
        if (type == Primitive.BOOLEAN && runs.size() == 1) {
            return CodeBlock.of(runs.getFirst().first() == 0 ? "!$L" : "$L", subject);
        }
        if (type == Primitive.BOOLEAN || runs.isEmpty()) {
            return CodeBlock.of("$L", !runs.isEmpty());
        }
        String range = runs.size() == 1 ? "$1L >= $2L && $1L <= $3L" : "($1L >= $2L && $1L <= $3L)";
        return runs.stream()
                .map(run -> run.isSingle()
                        ? CodeBlock.of("$L == $L", subject, type.literal(run.first()))
                        : CodeBlock.of(range, subject, type.literal(run.first()), type.literal(run.last())))
                .collect(CodeBlock.joining("$W|| "));
    }
}
