package org.ringsmith.generator.c.queue;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.plan.queue.Verbs;

/** Finds the values whose form shows that they are not negative, so that they need no cast to be compared or widened. */
final class SignBits {
    private static final int COUNT = Integer.SIZE - 1;

    private final Function<String, Range> settings;
    private final Map<Val, Integer> known = new HashMap<>();

    SignBits(Function<String, Range> settings) {
        this.settings = settings;
    }

    static int width(Val value) {
        return Term.Width.of(value.type()) == Term.Width.U64 ? Long.SIZE : Integer.SIZE;
    }

    /** Notes what a variable holds for good. */
    void define(Val variable, Val value) {
        known.put(variable, bits(value));
    }

    void assumeNatural(Val variable) {
        known.put(variable, Math.min(bits(variable), width(variable) - 1));
    }

    boolean isNatural(Val value) {
        return bits(value) < width(value);
    }

    /** How many low bits may be set. */
    int bits(Val value) {
        return Math.min(width(value), unlimited(value));
    }

    /** The same, once its sign is extended. */
    private int extended(Val value) {
        int bits = bits(value);
        return bits < width(value) ? bits : Long.SIZE;
    }

    private int unlimited(Val value) {
        return switch (value) {
            case Val.Const number -> Long.SIZE - Long.numberOfLeadingZeros(number.value());
            case Val.Symbol flag ->
                flag.group() == Val.Symbol.Group.SEND_FLAG ? Verbs.SEND_FLAGS.indexOf(flag.name()) + 1 : Byte.SIZE;
            case Val.Var variable -> known.getOrDefault(variable, Long.SIZE);
            case Val.Setting setting -> {
                Range range = settings.apply(setting.name());
                yield range.min().signum() < 0 ? Long.SIZE : range.bits();
            }
            case Val.Get(Val queue, Field field)
            when field.writer() == Field.Writer.CREATION && field.initial() != null && queue.equals(Val.Var.SELF) ->
                extended(field.initial());
            case Val.Size size -> size.part() instanceof Rows ? COUNT : Integer.SIZE + 1;
            case Val.Convert convert -> extended(convert.operand());
            case Val.Binary binary -> binary(binary);
            case Val.Use use ->
                switch (use.service()) {
                    case LOG2 -> bits(use.arguments().getFirst()) <= Integer.SIZE ? 5 : 6;
                    case COUNT, FAILED_COUNT -> COUNT;
                    case SLOT_OFFSET, WRAP -> Integer.SIZE;
                    case TOTAL_LENGTH -> Long.SIZE - 1;
                    case DESTINATION_QP -> Guards.QP_BITS;
                    default -> Long.SIZE;
                };
            default -> Trees.arms(value).stream().mapToInt(this::extended).max().orElse(Long.SIZE);
        };
    }

    private int binary(Val.Binary binary) {
        int left = extended(binary.left());
        int right = extended(binary.right());
        int most = Math.max(left, right);
        int distance = binary.right() instanceof Val.Const number ? (int) number.value() & (width(binary) - 1) : -1;
        // Lowering widens a sum or a product that might not fit the narrow type.
        int limit = binary.type() == Basic.I32 ? COUNT : Long.SIZE;
        return switch (binary.sign()) {
            case AND -> Math.min(left, right);
            case OR, XOR, MIN -> most;
            case MAX -> Math.min(left, right) < Long.SIZE ? Math.min(most, width(binary) - 1) : most;
            case ADD -> most < Long.SIZE ? Math.min(most + 1, limit) : most;
            case MULTIPLY -> most < Long.SIZE ? Math.min(left + right, limit) : most;
            case SUBTRACT ->
                binary.left() instanceof Val.Setting setting
                                && binary.right() instanceof Val.Const less
                                && less.value() >= 0
                                && settings.apply(setting.name()).min().longValue() >= less.value()
                        ? left
                        : Long.SIZE;
            case DIVIDE, REMAINDER -> right < Long.SIZE ? left : Long.SIZE;
            case SHIFT_LEFT -> distance < 0 ? Long.SIZE : left + distance;
            case SHIFT_RIGHT ->
                binary.unsigned() || left < Long.SIZE
                        ? Math.max(0, Math.min(left, width(binary)) - Math.max(distance, 0))
                        : Long.SIZE;
            default -> Long.SIZE;
        };
    }
}
