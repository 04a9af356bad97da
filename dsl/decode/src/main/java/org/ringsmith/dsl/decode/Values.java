package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;

/** Writes values for people. */
final class Values {
    private Values() {}

    static String of(Field field, byte[] bytes) {
        if (field.count() > 0) {
            return array(field, bytes);
        }
        BigInteger raw = field.raw(bytes);
        BigInteger value = field.load(bytes);
        Enumeration type = field.type();
        String text = type != null ? hex(value) + " " + meaning(type, value.longValue()) : number(value);
        if (!value.equals(raw)) {
            text += ", stored as " + hex(raw);
        }
        Long fixed = field.fixed();
        return fixed == null || fixed == raw.longValue()
                ? text
                : text + ", but must be " + hex(Range.unsignedValue(fixed));
    }

    private static String array(Field field, byte[] bytes) {
        return IntStream.range(0, field.count())
                .mapToObj(i -> field.rawElement(i, bytes))
                .map(raw -> field.bits() == 8 ? HexFormat.of().toHexDigits(raw.byteValue()) : hex(raw))
                .collect(Collectors.joining(" "));
    }

    /** Whether it holds a code that its enum lacks, or differs from its fixed value. */
    static boolean isUnexpected(Field field, byte[] bytes) {
        long raw = field.raw(bytes).longValue();
        Enumeration type = field.type();
        Long fixed = field.fixed();
        return (fixed != null && fixed != raw)
                || (type != null
                        && type.style() != Enumeration.Style.FLAGS
                        && type.member(raw).isEmpty());
    }

    static String meaning(Enumeration type, long value) {
        if (type.style() == Enumeration.Style.FLAGS) {
            return flags(type, value);
        }
        return type.member(value)
                .map(member -> member.name() + (member.text().isEmpty() ? "" : " \"" + member.text() + "\""))
                .orElse("(unknown: not in " + type.name() + ")");
    }

    private static String flags(Enumeration type, long value) {
        List<String> names = new ArrayList<>();
        long rest = value;
        for (Enumeration.Member flag : type.flagsIn(value)) {
            names.add(flag.name());
            rest &= ~flag.value();
        }
        if (rest != 0) {
            names.add("unknown " + hex(Range.unsignedValue(rest)));
        }
        return names.isEmpty() ? "(none)" : String.join(" | ", names);
    }

    static String number(BigInteger value) {
        if (value.compareTo(BigInteger.TEN) < 0) {
            return value.toString();
        }
        return value.bitLength() > Integer.SIZE ? hex(value) : hex(value) + " (" + value + ")";
    }

    static String hex(BigInteger value) {
        String digits = value.abs().toString(16);
        return (value.signum() < 0 ? "-0x" : "0x") + (digits.length() == 1 ? "0" : "") + digits;
    }

    static String bitRange(int low, int bits) {
        return bits == 1 ? "[" + low + "]" : "[" + (low + bits - 1) + ":" + low + "]";
    }

    static String count(long count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }
}
