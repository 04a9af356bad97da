package org.ringsmith.generator.c;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.plan.Piece;
import org.ringsmith.generator.plan.Quantity;
import org.ringsmith.generator.plan.Run;
import org.ringsmith.generator.plan.Unit;

/** Prints the loads, stores, shifts and checks between values and units, and the helpers that those call. */
public final class CWords {
    private final CNames names;
    private final Flavor flavor;
    private final Map<String, String> helpers = new TreeMap<>();

    CWords(CNames names, Flavor flavor) {
        this.names = names;
        this.flavor = flavor;
    }

    /** The definitions of the helpers that have been called for. */
    String helpers() {
        return String.join("", helpers.values());
    }

    String type(Quantity quantity) {
        return quantity.isFlag() ? "bool" : type(quantity.range());
    }

    String type(Range range) {
        return flavor.integer(range.min().signum() < 0, width(range));
    }

    private static int width(Range range) {
        return range.bits() <= Integer.SIZE ? Integer.SIZE : Long.SIZE;
    }

    String u64() {
        return flavor.integer(false, Long.SIZE);
    }

    private String register(Unit unit) {
        return flavor.integer(false, Math.max(unit.bits(), Integer.SIZE));
    }

    /** The byte offset of a unit, or of that of the element {@code i}. */
    static String address(Unit unit, int count, int stride) {
        return unit.byteOffset() + (count == 0 ? "" : stride == 1 ? " + i" : " + " + stride + " * i");
    }

    String load(Unit unit, String address) {
        return helper(
                        "load_" + unit.typeName(),
                        register(unit),
                        List.of("const void *p", "size_t offset"),
                        body -> body.line(flavor.word(unit.bits(), unit.order()) + " word;")
                                .line("")
                                .line("__builtin_memcpy(&word, (const char *)p + offset, sizeof(word));")
                                .line("return " + converted(unit, "word", true) + ";"))
                + "(p, " + address + ")";
    }

    String store(Unit unit, String address, String word) {
        String narrow = unit.bits() < Integer.SIZE ? "(" + flavor.integer(false, unit.bits()) + ")value" : "value";
        return helper(
                        "store_" + unit.typeName(),
                        "void",
                        List.of("void *p", "size_t offset", register(unit) + " value"),
                        body -> body.line(flavor.word(unit.bits(), unit.order()) + " word = "
                                        + converted(unit, narrow, false) + ";")
                                .line("")
                                .line("__builtin_memcpy((char *)p + offset, &word, sizeof(word));"))
                + "(p, " + address + ", " + word + ");";
    }

    private String converted(Unit unit, String word, boolean toCpu) {
        if (unit.byteSize() == 1) {
            return word;
        }
        if (flavor == Flavor.KERNEL) {
            return (toCpu ? "__" + unit.typeName() + "_to_cpu(" : "__cpu_to_" + unit.typeName() + "(") + word + ")";
        }
        String order = unit.order().equals(ByteOrder.BIG_ENDIAN) ? "BIG" : "LITTLE";
        return "__BYTE_ORDER__ == __ORDER_" + order + "_ENDIAN__ ? " + word + " : __builtin_bswap" + unit.bits() + "("
                + word + ")";
    }

    /** Reads the quantity, or its element {@code i}. */
    String value(Quantity quantity) {
        boolean wide = !quantity.isPlain() || quantity.bits() > Integer.SIZE;
        List<String> runs = new ArrayList<>();
        for (Piece piece : quantity.pieces()) {
            String run = shifted(
                    load(piece.unit(), address(piece.unit(), quantity.count(), quantity.stride())),
                    ">>",
                    piece.unitBit());
            run = piece.endsUnit() ? run : enclosed(run) + " & " + CText.unsigned(Piece.mask(piece.bits()), false);
            if (wide != (piece.unit().bits() == Long.SIZE) && !quantity.isFlag()) {
                run = "(" + flavor.integer(false, wide ? Long.SIZE : Integer.SIZE) + ")" + enclosed(run);
            }
            runs.add(shifted(run, "<<", piece.valueBit()));
        }
        String value = joined(runs);
        if (quantity.isPlain()) {
            return value;
        }
        Field.Encoding encoding = quantity.encoding();
        if (encoding.signed()) {
            value = helper(
                            "sign_extend",
                            u64(),
                            List.of(u64() + " raw", "unsigned int bits"),
                            body -> body.line("return (raw ^ (1ull << (bits - 1))) - (1ull << (bits - 1));"))
                    + "(" + value + ", " + quantity.bits() + ")";
        }
        if (encoding.scale() != 1) {
            value = enclosed(value) + " * " + CText.number(encoding.scale(), false);
        }
        if (encoding.bias() != 0) {
            value = enclosed(value)
                    + (encoding.bias() < 0 ? " - " : " + ")
                    + CText.number(Math.abs(encoding.bias()), false);
        }
        return "(" + type(quantity) + ")" + enclosed(value);
    }

    /** The condition under which a value does not fit, or empty if all do. */
    String misfit(Quantity quantity, String value) {
        Long fixed = quantity.fixed();
        if (fixed != null) {
            return value + " != " + CText.number(quantity.value(fixed), quantity.mayBeNegative());
        }
        if (quantity.isPlain()) {
            boolean allFit = quantity.isFlag() || quantity.bits() == width(quantity.range());
            return allFit ? "" : value + " > " + CText.unsigned(Piece.mask(quantity.bits()), false);
        }
        Field.Encoding encoding = quantity.encoding();
        List<String> reasons = new ArrayList<>();
        if (encoding.scale() != 1) {
            reasons.add(
                    unbiased(quantity, value) + " % " + CText.number(encoding.scale(), encoding.signed()) + " != 0");
        }
        if (quantity.bits() < Long.SIZE) {
            String half = encoding.signed() ? " + " + CText.unsigned(1L << (quantity.bits() - 1), false) : "";
            reasons.add(steps(quantity, value) + half + " > " + CText.unsigned(Piece.mask(quantity.bits()), false));
        }
        return String.join(" || ", reasons);
    }

    /** The raw bits of a value that fits. */
    String raw(Quantity quantity, String value) {
        if (quantity.isPlain()) {
            return value;
        }
        String steps = steps(quantity, value);
        return quantity.encoding().signed()
                ? "(" + steps + " & " + CText.unsigned(Piece.mask(quantity.bits()), false) + ")"
                : steps;
    }

    private String steps(Quantity quantity, String value) {
        Field.Encoding encoding = quantity.encoding();
        String steps = unbiased(quantity, value);
        if (encoding.scale() != 1) {
            steps = "(" + steps + " / " + CText.number(encoding.scale(), encoding.signed()) + ")";
        }
        return dividesSigned(quantity) ? "(" + u64() + ")" + steps : steps;
    }

    private static boolean dividesSigned(Quantity quantity) {
        return quantity.encoding().signed() && quantity.encoding().scale() != 1;
    }

    /** The subtraction is unsigned, since only that may wrap. */
    private String unbiased(Quantity quantity, String value) {
        long bias = quantity.encoding().bias();
        String cast = dividesSigned(quantity) ? "(" + flavor.integer(true, Long.SIZE) + ")" : "";
        if (bias == 0) {
            return (cast.isEmpty() ? "(" + u64() + ")" : cast) + value;
        }
        return cast + "((" + u64() + ")" + value + (bias < 0 ? " + " : " - ") + CText.number(Math.abs(bias), false)
                + ")";
    }

    /** One piece of the raw bits, moved to its place in the unit. */
    String placed(Quantity quantity, Piece piece, String raw) {
        String run = shifted(raw, ">>", piece.valueBit());
        if (piece.valueBit() + piece.bits() < quantity.bits()) {
            run = enclosed(run) + " & " + CText.unsigned(Piece.mask(piece.bits()), false);
        }
        boolean wide = !quantity.isPlain() || quantity.bits() > Integer.SIZE;
        if (quantity.isFlag() || wide != (piece.unit().bits() == Long.SIZE)) {
            run = "(" + register(piece.unit()) + ")" + enclosed(run);
        }
        return shifted(run, "<<", piece.unitBit());
    }

    static String joined(List<String> terms) {
        return terms.size() == 1
                ? terms.getFirst()
                : String.join(" |\n\t\t", terms.stream().map(CWords::enclosed).toList());
    }

    /** Whether a subject has one of the values. */
    public static String isOneOf(String subject, boolean signed, List<Long> values) {
        List<String> tests = new ArrayList<>();
        for (Run run : Run.of(values)) {
            String low = CText.number(run.first(), signed);
            // A distance needs no comparison with the type's limit, which compilers warn about.
            tests.add(
                    run.isSingle()
                            ? subject + " == " + low
                            : "(unsigned long long)" + subject + " - " + CText.unsigned(run.first(), true) + " <= "
                                    + (run.last() - run.first()));
        }
        return tests.isEmpty() ? "false" : String.join(" || ", tests);
    }

    private static String shifted(String operand, String operator, int distance) {
        return distance == 0 ? operand : enclosed(operand) + " " + operator + " " + distance;
    }

    /** In parentheses if it has an operator, which is to say a space, outside any. */
    static String enclosed(String expression) {
        int depth = 0;
        for (int i = 0; i < expression.length(); i++) {
            char c = expression.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ' ' && depth == 0) {
                return "(" + expression + ")";
            }
        }
        return expression;
    }

    private String helper(String role, String result, List<String> parameters, Consumer<CText> body) {
        String name = names.lower(role);
        helpers.computeIfAbsent(name, same -> {
            CText text = new CText().function(result, name, parameters);
            body.accept(text);
            return text.end().toString();
        });
        return name;
    }
}
