package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Estimates the bytes that javac makes of IR, and knows what a class file can hold. */
public final class CodeSize {
    /** A method has at most 65,535 bytes. The rest is for what the estimate misses. */
    public static final int LONGEST_METHOD = 56_000;

    /** Beside the receiver. A {@code long} takes two. */
    private static final int MOST_PARAMETER_SLOTS = 254;

    /** The handle, the segment, the word's number and the call. */
    private static final int ACCESS = 13;

    private CodeSize() {}

    static boolean canBeParameters(Stream<Type> types) {
        return types.mapToInt(type -> type == I64 ? 2 : 1).sum() <= MOST_PARAMETER_SLOTS;
    }

    static void check(int byteSize, String method, Origin origin) {
        if (byteSize > LONGEST_METHOD) {
            throw new GenerationException(
                    origin,
                    method + " would be longer than Java allows; write smaller layouts, since the end of a"
                            + " slot is zeroed anyway, single words of a large region, and shorter rules");
        }
    }

    static int of(List<Op> ops) {
        return Trees.statements(ops).mapToInt(CodeSize::own).sum()
                + Trees.parts(ops).mapToInt(CodeSize::own).sum();
    }

    static int of(Val value) {
        return Trees.parts(value).mapToInt(CodeSize::own).sum();
    }

    private static int own(Op op) {
        return switch (op) {
            case Op.Note note -> 0;
            case Op.Group group -> 0;
            case Op.Store store -> ACCESS;
            case Op.Fail fail -> 10;
            default -> 3;
        };
    }

    private static int own(Val value) {
        return switch (value) {
            case Val.Load load -> ACCESS;
            case Val.Switch choice ->
                12
                        + choice.cases().stream()
                                .mapToInt(each -> 3 + 8 * each.labels().size())
                                .sum();
            case Val.Binary binary -> binary.type() == BOOL ? 3 : 1;
            case Val.Convert convert -> 1;
            case Val.Var variable -> variable.equals(SELF) ? 1 : 2;
            case Val.Const number -> 2;
            default -> 3;
        };
    }
}
