package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Spelling;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;

/** Reads and writes single values as users spell them. */
public final class Numbers {
    private static final Pattern NUMBER = Pattern.compile("(-?)(?:0x([0-9a-f]+)|0b([01]+)|([0-9]+))");

    private Numbers() {}

    static BigInteger parse(Setting setting, String text) throws InputException {
        ValueType type = setting.type();
        String name = setting.name();
        if (type instanceof ValueType.Named(Enumeration codes)) {
            BigInteger value = BigInteger.ZERO;
            boolean isSet = codes.style() == Enumeration.Style.FLAGS;
            for (String part : isSet ? text.split("[|,]", -1) : new String[] {text}) {
                value = value.or(code(name, codes, part.strip()));
            }
            return value;
        }
        if (type instanceof ValueType.Bool) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "true", "1" -> BigInteger.ONE;
                case "false", "0" -> BigInteger.ZERO;
                default -> throw new InputException("%s is true or false, not '%s'".formatted(name, text));
            };
        }
        BigInteger value = number(text)
                .orElseThrow(() ->
                        new InputException("%s takes a number, such as 64 or 0x40, not '%s'".formatted(name, text)));
        Range range = type.range();
        if (!range.contains(value)) {
            throw new InputException("%s does not fit %s, which takes %s to %s"
                    .formatted(text, name, bound(range.min(), text), bound(range.max(), text)));
        }
        return value;
    }

    /** In the base of the number that broke it. */
    private static String bound(BigInteger bound, String given) {
        return bound.signum() != 0 && given.toLowerCase(Locale.ROOT).contains("x") ? hex(bound) : bound.toString();
    }

    private static BigInteger code(String name, Enumeration codes, String text) throws InputException {
        Optional<BigInteger> code = codes.member(text.replaceFirst("^" + Pattern.quote(codes.name() + "."), ""))
                .map(member -> Range.unsignedValue(member.value()))
                .or(() -> number(text).filter(value -> isCode(codes, value)));
        if (code.isPresent()) {
            return code.get();
        }
        if (number(text).isPresent()) {
            throw new InputException("%s takes a member of %s, which has none for %s; it has %s"
                    .formatted(
                            name,
                            codes.name(),
                            text,
                            codes.members().stream()
                                    .map(member -> member.name() + " (" + FieldText.number(member.value()) + ")")
                                    .collect(Collectors.joining(", "))));
        }
        List<String> names =
                codes.members().stream().map(Enumeration.Member::name).toList();
        String hint = Spelling.hint(text, names, "it has " + String.join(", ", names));
        throw new InputException("%s takes a member of %s, not '%s'; %s".formatted(name, codes.name(), text, hint));
    }

    private static boolean isCode(Enumeration codes, BigInteger value) {
        return codes.range().contains(value)
                && (codes.style() == Enumeration.Style.FLAGS
                        ? value.andNot(codes.range().max()).signum() == 0
                        : codes.member(value.longValue()).isPresent());
    }

    /** In decimal, hex or binary, with underscores anywhere. */
    public static Optional<BigInteger> number(String text) {
        Matcher match = NUMBER.matcher(text.toLowerCase(Locale.ROOT).replace("_", ""));
        if (!match.matches()) {
            return Optional.empty();
        }
        BigInteger size = match.group(2) != null
                ? new BigInteger(match.group(2), 16)
                : match.group(3) != null ? new BigInteger(match.group(3), 2) : new BigInteger(match.group(4));
        return Optional.of(match.group(1).isEmpty() ? size : size.negate());
    }

    /** The length of a list is always in decimal, as the limits on it are. */
    static String spell(Setting setting, BigInteger value) {
        return setting.name().endsWith(".count") ? value.toString() : spell(setting.type(), value);
    }

    /** As {@link #parse} reads it. */
    public static String spell(ValueType type, BigInteger value) {
        return switch (type) {
            case ValueType.Bool bool -> String.valueOf(value.signum() != 0);
            case ValueType.Named(Enumeration codes) -> names(codes, value).orElse(spell(value));
            default -> spell(value);
        };
    }

    /** Counts and sizes are mostly small, and keys and addresses large. */
    public static String spell(BigInteger value) {
        boolean isSize = value.bitCount() == 1 && value.bitLength() <= 17;
        return isSize || value.abs().bitLength() <= 13 ? value.toString() : hex(value);
    }

    /** The value of a field, with what it means and how it is stored. */
    public static String describe(Field field, BigInteger value, BigInteger raw) {
        String text = value.abs().compareTo(BigInteger.TEN) < 0 ? value.toString() : hex(value);
        Enumeration codes = field.type();
        if (codes != null) {
            text += names(codes, value).map(names -> " " + names).orElse("");
        } else if (text.contains("x") && spell(value).equals(value.toString())) {
            text += " (" + value + ")";
        }
        return value.equals(raw) ? text : text + ", stored as " + FieldText.number(raw.longValue());
    }

    private static Optional<String> names(Enumeration codes, BigInteger value) {
        if (codes.style() != Enumeration.Style.FLAGS) {
            return codes.member(value.longValue()).map(Enumeration.Member::name);
        }
        List<String> names = new ArrayList<>();
        long rest = value.longValue();
        for (Enumeration.Member flag : codes.flagsIn(rest)) {
            names.add(flag.name());
            rest &= ~flag.value();
        }
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(String.join("|", names) + (rest == 0 ? "" : "|" + hex(Range.unsignedValue(rest))));
    }

    private static String hex(BigInteger value) {
        return (value.signum() < 0 ? "-0x" : "0x") + value.abs().toString(16);
    }
}
