package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Spelling;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Items;

/** What a user has said of a request's inputs, and what follows from it for the form and the length of its lists. */
final class Given {
    private static final Pattern ITEM = Pattern.compile("(.+)\\[([0-9]{1,9})](?:\\.(addr|length|lkey))?");

    private final Signature signature;
    private final Map<Setting, BigInteger> values = new HashMap<>();
    /** The name under which each value was given. */
    private final Map<Setting, String> sayers = new HashMap<>();

    private final Map<Items.Operand, Integer> leastCounts = new HashMap<>();
    private byte @Nullable [] bytes;
    private @Nullable BigInteger length;
    /** The name that is being read. */
    private String name = "";

    private Given(Signature signature) {
        this.signature = signature;
    }

    static Given parse(Signature signature, Map<String, String> texts) throws InputException {
        Given given = new Given(signature);
        for (Map.Entry<String, String> each : texts.entrySet()) {
            given.name = each.getKey();
            given.read(each.getValue().strip());
        }
        for (Items.Operand list : signature.lists()) {
            given.settleCount(list);
        }
        for (Items.Operand list : signature.lists()) {
            if (list instanceof Items.Sges sges && given.length != null) {
                given.spread(sges, given.length);
            }
        }
        return given;
    }

    @Nullable
    BigInteger value(Setting setting) {
        return values.get(setting);
    }

    /** The inline bytes, if they are spelled out. */
    byte @Nullable [] bytes() {
        return bytes;
    }

    private void read(String text) throws InputException {
        List<Setting> words = signature.words(name);
        if (!words.isEmpty()) {
            readHandle(words, text);
            return;
        }
        Matcher item = ITEM.matcher(name);
        Optional<Setting> setting = signature.find(name);
        for (Items.Operand list : signature.lists()) {
            if (name.equals(list.path())) {
                readList(list, text);
                return;
            } else if (list instanceof Items.Sges && name.equals(list.variable() + ".length")) {
                ValueType type = new ValueType.Int(Range.unsigned(63));
                length = Numbers.parse(new Setting(name, Shown.Role.OPERAND, type, BigInteger.ZERO, false), text);
                return;
            } else if (name.equals(signature.count(list).name())) {
                chooseForm(list);
            } else if (item.matches()
                    && item.group(1).equals(list.path())
                    && (item.group(3) == null ? list instanceof Items.Integers : list instanceof Items.Sges)) {
                int index = Integer.parseInt(item.group(2));
                chooseForm(list);
                leastCounts.merge(list, index + 1, Math::max);
                setting = Optional.of(signature.item(list, index, item.group(3) == null ? "" : item.group(3)));
            }
        }
        read(setting.orElseThrow(this::unknown), text);
    }

    private void read(Setting setting, String text) throws InputException {
        put(setting, Numbers.parse(setting, text));
    }

    private byte[] hex(String text) throws InputException {
        String digits = text.replaceFirst("^0[xX]", "").replaceAll("[\\s_:]", "");
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw new InputException(name + " takes two hex digits for each byte, as in " + name + "=c0ffee");
        }
        return HexFormat.of().parseHex(digits);
    }

    /** The bytes that are left out are zeros. */
    private void readHandle(List<Setting> words, String text) throws InputException {
        byte[] handle = hex(text);
        int size = words.size() * Long.BYTES;
        if (handle.length > size) {
            throw new InputException("%s has %d bytes, not %d".formatted(name, size, handle.length));
        }
        ByteBuffer buffer = ByteBuffer.wrap(Arrays.copyOf(handle, size)).order(ByteOrder.LITTLE_ENDIAN);
        for (Setting word : words) {
            put(word, Range.unsignedValue(buffer.getLong()));
        }
    }

    private void readList(Items.Operand list, String text) throws InputException {
        chooseForm(list);
        if (list instanceof Items.Bytes) {
            bytes = hex(text);
            putCount(list, BigInteger.valueOf(bytes.length));
            return;
        }
        String[] items = text.isEmpty() ? new String[0] : text.split(",", -1);
        putCount(list, BigInteger.valueOf(items.length));
        List<String> members = list instanceof Items.Sges ? Signature.SGE_MEMBERS : List.of("");
        for (int index = 0; index < items.length; index++) {
            String[] parts = list instanceof Items.Sges ? items[index].split(":", -1) : new String[] {items[index]};
            if (parts.length != members.size()) {
                throw new InputException("%s takes ADDR:LENGTH:LKEY for each SGE, with commas between them, not '%s'"
                        .formatted(name, items[index]));
            }
            for (int i = 0; i < parts.length; i++) {
                read(signature.item(list, index, members.get(i)), parts[i].strip());
            }
        }
    }

    private void chooseForm(Items.Operand list) throws InputException {
        Optional<Setting> inline = signature.inline(list.variable());
        if (inline.isPresent()) {
            put(inline.get(), Eval.bit(list instanceof Items.Bytes));
        }
    }

    private void putCount(Items.Operand list, BigInteger count) throws InputException {
        Setting setting = signature.count(list);
        BigInteger most = setting.type().range().max();
        if (count.compareTo(most) > 0) {
            throw new InputException(
                    "%s would have %s items, and at most %s can be shown".formatted(list.path(), count, most));
        }
        put(setting, count);
    }

    private void put(Setting setting, BigInteger value) throws InputException {
        BigInteger earlier = values.putIfAbsent(setting, value);
        sayers.putIfAbsent(setting, name);
        if (earlier != null && !earlier.equals(value)) {
            throw new InputException("%s and %s disagree on %s; leave one of them out"
                    .formatted(sayers.get(setting), name, setting.name()));
        }
    }

    /** A list has at least the items that are named. */
    private void settleCount(Items.Operand list) throws InputException {
        Integer least = leastCounts.get(list);
        if (least == null) {
            return;
        }
        BigInteger count = values.get(signature.count(list));
        if (count == null) {
            putCount(list, BigInteger.valueOf(least));
        } else if (count.intValue() < least) {
            throw new InputException(
                    "there is no %s[%d], since %s.count is %s".formatted(list.path(), least - 1, list.path(), count));
        }
    }

    /** Gives the payload its length: as inline bytes, or shared among the SGEs whose own lengths are open. */
    private void spread(Items.Sges sges, BigInteger total) throws InputException {
        name = sges.variable() + ".length";
        if (signature
                .inline(sges.variable())
                .filter(form -> BigInteger.ONE.equals(values.get(form)))
                .isPresent()) {
            putCount(new Items.Bytes(sges.variable()), total);
            return;
        }
        chooseForm(sges);
        int count = values.computeIfAbsent(signature.count(sges), any -> BigInteger.ONE)
                .intValue();
        List<Setting> lengths = Stream.iterate(0, index -> index + 1)
                .limit(count)
                .map(index -> signature.item(sges, index, "length"))
                .toList();
        List<Setting> open =
                lengths.stream().filter(each -> !values.containsKey(each)).toList();
        BigInteger rest = lengths.stream()
                .map(each -> values.getOrDefault(each, BigInteger.ZERO))
                .reduce(total, BigInteger::subtract);
        BigInteger room = Range.U32.max().multiply(BigInteger.valueOf(open.size()));
        if (rest.signum() < 0 || rest.compareTo(room) > 0) {
            throw new InputException("the lengths of %s cannot add up to %s=%s; change that or the SGEs"
                    .formatted(sges.path(), name, Numbers.spell(total)));
        }
        for (int i = 0; i < open.size(); i++) {
            put(open.get(i), rest.add(BigInteger.valueOf(i)).divide(BigInteger.valueOf(open.size())));
        }
    }

    private InputException unknown() {
        List<String> names = signature.names();
        String kind = signature.kind.name();
        for (Items.Operand list : signature.lists()) {
            if (list instanceof Items.Sges
                    && signature.inline(list.variable()).isEmpty()
                    && name.matches(Pattern.quote(list.variable()) + "\\.(inline|bytes.*)")) {
                return new InputException("the %s of %s is never inline; give %s or %s.length"
                        .formatted(list.variable(), kind, list.path(), list.variable()));
            }
        }
        String hint = Spelling.hint(name, names, "it takes " + String.join(", ", names));
        return new InputException("%s has no input '%s'; %s".formatted(kind, name, hint));
    }
}
