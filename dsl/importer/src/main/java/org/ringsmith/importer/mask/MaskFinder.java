package org.ringsmith.importer.mask;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Constant;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.Value;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Remark;

/** Recognizes the masks among a header's macros and enum members. */
public final class MaskFinder {
    private static final List<String> MASK = List.of(
            "%s_MASK",
            "%s_MSK",
            "%s_BMSK",
            "%s_BITMASK",
            "%s_M",
            "%s_BM",
            "M_%s",
            "MASK_%s",
            "%s_BIT_MASK",
            "%s_BITS_MASK",
            "%s_FIELD_MASK",
            "%s_VAL_MASK",
            "%s_VALUE_MASK");

    /** The plainest come first, since an offset beside a shift counts bytes. */
    private static final List<String> SHIFT = List.of(
            "%s__SHIFT",
            "%s_SHIFT",
            "%s_SHFT",
            "%s_SFT",
            "%s_SHF",
            "%s_SHIFT_BITS",
            "%s_SHIFT_VAL",
            "%s_BITSHIFT",
            "%s_BIT_SHIFT",
            "%s_MASK_SHIFT",
            "%s_SH",
            "%s_LSH",
            "%s_SHL",
            "%s_S",
            "S_%s",
            "SHIFT_%s",
            "%s_LBN",
            "%s_LSB",
            "%s_POS",
            "%s_POSN",
            "%s_POSITION",
            "%s_BP",
            "%s_BITPOS",
            "%s_BIT_POS",
            "%s_BIT_OFFSET",
            "%s_START_BIT",
            "%s_OFFSET",
            "%s_OFFS",
            "%s_OFST",
            "%s_OFS");

    /** These may as well name a value of the field. */
    private static final List<String> SHIFT_OR_VALUE = List.of("%s_OFF", "%s_START", "%s_BIT");

    /** Beside a mask at bit 0 these may be its shift, or something else. */
    private static final List<String> PERHAPS_SHIFT =
            List.of("%s", "%s_", "%s_LO", "%s_LOW", "%s_LO_BIT", "%s_LOW_BIT", "%s_LOC");

    private static final List<String> FLAG = List.of("%s_F", "F_%s");
    private static final List<String> WIDTH = List.of("%s_WIDTH", "%s_BITS", "%s_NBITS", "%s_NUM_BITS", "%s_BIT_WIDTH");
    /** These are widths only beside a plain shift, and only if that is not their logarithm. */
    private static final List<String> WIDTH_OR_SIZE = List.of("%s_LEN", "%s_LENGTH", "%s_SIZE");

    private static final List<String> NO_VALUE = List.of("%s_END", "%s_MAX", "%s_MIN", "%s_DEFAULT");

    private final NavigableMap<String, Constant> byName = new TreeMap<>();
    /** The names that have no value here, by their lower case. */
    private final Map<String, String> unread = new HashMap<>();

    private final Set<String> used = new HashSet<>();
    private final List<Mask> masks = new ArrayList<>();
    private final List<Remark> notes;

    private MaskFinder(List<Remark> notes) {
        this.notes = notes;
    }

    /** In the order of their lines. */
    public static List<Mask> find(Header header, List<Remark> notes) {
        List<Constant> constants = Stream.concat(
                        header.enums().stream().flatMap(e -> e.members().stream()), header.macros().stream())
                .toList();
        MaskFinder finder = new MaskFinder(notes);
        header.spellings().keySet().stream()
                .sorted()
                .forEach(name -> finder.unread.putIfAbsent(Identifiers.lower(name), name));
        constants.forEach(constant -> finder.unread.remove(Identifiers.lower(constant.name())));
        constants.forEach(finder::fromLocation);
        constants.forEach(constant -> finder.byName.putIfAbsent(Identifiers.lower(constant.name()), constant));
        constants.forEach(finder::fromMask);
        constants.forEach(finder::fromShift);
        constants.forEach(finder::fromSpelling);
        finder.masks.sort(Comparator.comparingInt(mask -> mask.place().line()));
        return finder.masks;
    }

    /** Whether the name can hardly be anything but a shift's. */
    public static boolean namesShift(String name) {
        return name.matches("(?i).*_(SHIFT|SHFT|SFT)");
    }

    /** A location gives its own bits, whatever it or its neighbours are called. */
    private void fromLocation(Constant constant) {
        Value.Range range = constant.value().range();
        if (range != null && range.owner() != null) {
            used.add(constant.name());
            masks.add(new Mask(constant.name(), range.high(), range.low(), range.owner(), List.of(constant), false));
        }
    }

    private void fromMask(Constant mask) {
        String stem = MASK.stream()
                .map(form -> stem(mask.name(), List.of(form)))
                .filter(candidate -> !candidate.isEmpty()
                        && (shift(candidate) != null || !unreadShift(candidate).isEmpty()))
                .findFirst()
                .orElse(stem(mask.name(), MASK));
        if (stem.isEmpty() || used.contains(mask.name())) {
            return;
        }
        Constant shift = shift(stem) == null ? weakShift(mask, stem) : shift(stem);
        Value.Range range = range(mask.value());
        // A lone `_M` may mean anything, unless it is spelled as a mask.
        if (shift == null
                && !mask.name().matches("(?i).*_(MASK|B?MSK)")
                && mask.value().range() == null) {
            return;
        }
        used.add(mask.name());
        if (shift != null) {
            used.add(shift.name());
        }
        int by = shift == null ? 0 : bitNumber(shift);
        String unplaced = range != null && range.low() == 0 ? whyUnplaced(mask, stem, shift) : "";
        if (range == null) {
            note(mask, "%s (%s) is not one run of bits".formatted(mask.name(), hex(mask)));
        } else if (!unplaced.isEmpty()) {
            note(mask, unplaced);
        } else if (shift == null) {
            add(stem, range, false, List.of(mask));
        } else if (by >= 0 && (range.low() == by || range.high() < range.low())) {
            add(stem, range, false, List.of(mask, shift));
        } else if (by >= 0 && range.low() == 0) {
            add(stem, new Value.Range(range.high() + by, by, null), false, List.of(mask, shift));
        } else {
            note(
                    mask,
                    "%s (%s) disagrees with %s (%s)"
                            .formatted(
                                    mask.name(),
                                    hex(mask),
                                    shift.name(),
                                    shift.value().number()));
        }
    }

    /** Why it is not clear where a mask that starts at bit 0 lies, or empty. */
    private String whyUnplaced(Constant mask, String stem, @Nullable Constant shift) {
        String unknown = unreadShift(stem);
        if (!unknown.isEmpty() && (shift == null || isOffset(shift.name()))) {
            return "the shift of %s is unknown, as %s was not read".formatted(mask.name(), unknown);
        }
        if (shift != null) {
            boolean likeBytes = isSpelledAsMask(mask.value()) || shift.value().spelling() == Value.Spelling.HEX;
            return isOffset(shift.name()) && likeBytes && bitNumber(shift) > 0
                    ? "%s may count bits or bytes, so the place of %s is unknown".formatted(shift.name(), mask.name())
                    : "";
        }
        Constant weak = partner(stem, SHIFT_OR_VALUE);
        Constant other = weak != null && !hasValues(mask, stem) ? weak : partner(stem, PERHAPS_SHIFT);
        boolean possible = other != null
                && bitNumber(other) > 0
                && bitNumber(other) < Long.SIZE
                && !isSpelledAsMask(other.value())
                && (other.equals(weak)
                        || !other.value().number().equals(mask.value().number()));
        if (other == null || !possible) {
            return "";
        }
        return "%s may or may not be the shift of %s".formatted(other.name(), mask.name());
    }

    private static boolean isOffset(String name) {
        return name.matches("(?i).*(?<!_BIT)_(OFFSET|OFFS|OFST|OFS|OFF)");
    }

    /** The name of a shift that was left out or lies in another file, or empty. */
    private String unreadShift(String stem) {
        return Stream.concat(SHIFT.stream(), SHIFT_OR_VALUE.stream())
                .map(form -> unread.getOrDefault(Identifiers.lower(form.replace("%s", stem)), ""))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    private @Nullable Constant shift(String stem) {
        Constant shift = partner(stem, SHIFT);
        return shift == null
                        || shift.value().range() != null
                        || (isSpelledAsMask(shift.value()) && !namesShift(shift.name()))
                ? null
                : shift;
    }

    /** One whose name could be a value's, if it moves nothing or can be none. */
    private @Nullable Constant weakShift(Constant mask, String stem) {
        Constant weak = partner(stem, SHIFT_OR_VALUE);
        Value.Range range = range(mask.value());
        if (weak == null || range == null || isSpelledAsMask(weak.value()) || bitNumber(weak) < 0) {
            return null;
        }
        if (range.low() > 0 || bitNumber(weak) == 0) {
            return bitNumber(weak) == range.low() && !hasValues(mask, stem) ? weak : null;
        }
        // A wide field that can be off has other values too.
        boolean offset = isOffset(weak.name()) && range.high() > 0 && !hasValues(mask, stem);
        return offset || !fits(weak, mask) ? weak : null;
    }

    /** Whether the header names values of the field, other than those that could be its shift. */
    private boolean hasValues(Constant mask, String stem) {
        String start = Identifiers.lower(stem) + "_";
        return byName.subMap(start, start + "~").values().stream()
                .filter(other -> Stream.of(MASK, SHIFT, SHIFT_OR_VALUE, WIDTH, WIDTH_OR_SIZE, NO_VALUE)
                        .allMatch(forms -> stem(other.name(), forms).isEmpty()))
                .anyMatch(other -> fits(other, mask));
    }

    private static boolean fits(Constant value, Constant mask) {
        return value.value().number().andNot(mask.value().number()).signum() == 0;
    }

    /** Whether a mask or another shift of this stem has been dealt with. */
    private boolean isPaired(String stem) {
        return Stream.concat(SHIFT.stream(), Stream.of("%s"))
                .map(form -> byName.get(Identifiers.lower(form.replace("%s", stem))))
                .anyMatch(constant -> constant != null && used.contains(constant.name()));
    }

    private void fromShift(Constant shift) {
        String stem = stem(shift.name(), SHIFT);
        int low = bitNumber(shift);
        if (stem.isEmpty() || low < 0 || !shift.equals(shift(stem)) || isPaired(stem)) {
            return;
        }
        Constant width = widthOf(shift, stem);
        Constant top = partner(stem, List.of("%s_MSB"));
        Constant placed = partner(stem, FLAG) != null ? partner(stem, FLAG) : partner(stem, List.of("%s"));
        Value.Range range = placed == null ? null : range(placed.value());
        if (placed != null && range != null && range.low() == low) {
            add(stem, range, false, List.of(placed, shift));
        } else if (width != null && bitNumber(width) > 0) {
            add(stem, new Value.Range(low + bitNumber(width) - 1, low, null), false, List.of(shift, width));
        } else if (top != null && bitNumber(top) >= 0) {
            add(stem, new Value.Range(bitNumber(top), low, null), false, List.of(top, shift));
        } else if (placed != null && range != null && isSpelledAsMask(placed.value())) {
            used.add(placed.name());
            note(placed, "%s (%s) disagrees with %s (%d)".formatted(placed.name(), hex(placed), shift.name(), low));
        } else if (namesShift(shift.name()) && !isSpelledAsMask(shift.value())) {
            note(shift, shift.name() + " has no mask, so its width is unknown");
        }
    }

    private @Nullable Constant widthOf(Constant shift, String stem) {
        Constant size = namesShift(shift.name()) ? partner(stem, WIDTH_OR_SIZE) : null;
        int low = bitNumber(shift);
        boolean inBits = size != null
                && bitNumber(size) != 1L << low
                && low + bitNumber(size) <= Long.SIZE
                && !isSpelledAsMask(size.value());
        return partner(stem, WIDTH) == null && inBits ? size : partner(stem, WIDTH);
    }

    private void fromSpelling(Constant constant) {
        Value value = constant.value();
        Value.Range range = range(value);
        if (range != null && isSpelledAsMask(value) && !used.contains(constant.name())) {
            add(constant.name(), range, value.range() == null, List.of(constant));
        }
    }

    private static boolean isSpelledAsMask(Value value) {
        return value.range() != null || (value.shifted() && value.number().bitCount() == 1);
    }

    private void add(String stem, Value.Range range, boolean flag, List<Constant> sources) {
        List<Constant> all = new ArrayList<>(sources);
        Constant sameBit = partner(stem, FLAG);
        if (sameBit != null && !all.contains(sameBit) && range.equals(range(sameBit.value()))) {
            all.add(sameBit);
        }
        all.forEach(source -> used.add(source.name()));
        masks.add(new Mask(stem.replaceFirst("(?<=[^_])_+$", ""), range.high(), range.low(), range.owner(), all, flag));
    }

    private static Value.@Nullable Range range(Value value) {
        if (value.range() != null) {
            return value.range();
        }
        BigInteger bits = value.number().mod(BigInteger.ONE.shiftLeft(value.bits()));
        int low = bits.getLowestSetBit();
        return low >= 0 && bits.bitCount() == bits.bitLength() - low
                ? new Value.Range(bits.bitLength() - 1, low, null)
                : null;
    }

    /** Negative if it can be none. */
    private static int bitNumber(Constant constant) {
        BigInteger number = constant.value().number();
        return number.signum() < 0 || number.compareTo(BigInteger.valueOf(Long.SIZE)) > 0 ? -1 : number.intValue();
    }

    /** What the first of these forms that fits leaves of the name, or empty. */
    private static String stem(String name, List<String> forms) {
        for (String form : forms) {
            String affix = form.replace("%s", "");
            int length = name.length() - affix.length();
            if (form.startsWith("%s") && name.regionMatches(true, length, affix, 0, affix.length())) {
                return name.substring(0, length);
            }
            if (form.endsWith("%s") && name.startsWith(affix)) {
                return name.substring(affix.length());
            }
        }
        return "";
    }

    private @Nullable Constant partner(String stem, List<String> forms) {
        for (String form : forms) {
            Constant partner = byName.get(Identifiers.lower(form.replace("%s", stem)));
            if (partner != null && !used.contains(partner.name())) {
                return partner;
            }
        }
        return null;
    }

    private static String hex(Constant constant) {
        return "0x" + Long.toHexString(constant.value().number().longValue());
    }

    private void note(Constant constant, String problem) {
        notes.add(new Remark(constant.place(), problem + "; kept as a constant"));
    }
}
