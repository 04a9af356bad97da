package org.ringsmith.generator;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The text of a device of random layouts with awkward names, and where each of their bits must lie. */
public final class RandomDevice {
    private static final List<String> LAYOUT_NAMES = List.of(
            "Error",
            "String",
            "Record",
            "Object",
            "Long",
            "Integer",
            "Value",
            "List",
            "Codec",
            "MemorySegment",
            "Objects",
            "Override",
            "Arrays",
            "class",
            "Cqe",
            "CQE",
            "c_qe",
            "SIZE",
            "RandomDriver",
            "FieldTable",
            "Alternatives",
            "IntStream",
            "U8",
            "int");

    private static final List<String> FIELD_NAMES = List.of("""
            class int long new default switch null true_ this static void final goto record var yield struct register
            segment offset value values index i p target others element table tag that other alternatives components
            clear dump decode encode fields to_string hash_code get_class wait a_b aB A_B set_a_b ab java org result
            size count SIZE x_offset x x_bits value_bits memory position holds_x encode_with_x errno linux bool __x _1""".split("\\s+"));

    /** A layout and its leaves. */
    public record Shape(String name, int byteSize, List<NaiveField> fields) {}

    private final Random random;
    private final StringBuilder text = new StringBuilder();
    private final List<Shape> shapes = new ArrayList<>();
    private final List<String> freeNames = new ArrayList<>();
    private List<NaiveField> fields = new ArrayList<>();

    public RandomDevice(long seed) {
        random = new Random(seed);
        text.append("package org.example.native\ndevice random {\nenum Side { A = 0  B = 1 }\n");
        List<String> names = new ArrayList<>(LAYOUT_NAMES);
        Collections.shuffle(names, random);
        names.forEach(this::layout);
        text.append("}\n");
    }

    public String text() {
        return text.toString();
    }

    public List<Shape> shapes() {
        return shapes;
    }

    private void layout(String name) {
        fields = new ArrayList<>();
        freeNames.clear();
        freeNames.addAll(FIELD_NAMES);
        Collections.shuffle(freeNames, random);
        text.append("layout ").append(name).append(" {\n");
        int size = sequence("", 0, List.of(), 1 + random.nextInt(6));
        splitSomething();
        text.append("}\n");
        shapes.add(new Shape(name, size, fields));
    }

    private String name() {
        return freeNames.isEmpty() ? "f" + text.length() : freeNames.removeLast();
    }

    /** Each of these returns the offset at which its members end. */
    private int sequence(String prefix, int offset, List<NaiveField.Guard> guards, int length) {
        int end = offset;
        for (int i = 0; i < length; i++) {
            if (random.nextInt(8) == 0) {
                int gap = random.nextInt(10) == 0 ? 70 : 1 + random.nextInt(11);
                text.append("reserved ").append(gap).append('\n');
                end += gap;
            }
            end = guards.size() < 2 && random.nextInt(6) == 0
                    ? union(prefix, end, guards)
                    : member(prefix, end, guards);
        }
        return end;
    }

    private int member(String prefix, int offset, List<NaiveField.Guard> guards) {
        List<Shape> small =
                shapes.stream().filter(shape -> shape.fields().size() < 14).toList();
        if (small.isEmpty() || random.nextInt(6) != 0) {
            return word(prefix, offset, guards);
        }
        Shape inner = small.get(random.nextInt(small.size()));
        String name = name();
        int count = random.nextInt(3);
        text.append(name).append(": ").append(inner.name()).append(count == 0 ? "\n" : "[" + count + "]\n");
        for (int i = 0; i < Math.max(count, 1); i++) {
            for (NaiveField field : inner.fields()) {
                fields.add(field.nested(
                        prefix + name + (count == 0 ? "." : "[" + i + "]."), offset + i * inner.byteSize(), guards));
            }
        }
        return offset + Math.max(count, 1) * inner.byteSize();
    }

    private int union(String prefix, int offset, List<NaiveField.Guard> guards) {
        NaiveField tag = null;
        int start = offset;
        if (random.nextBoolean()) {
            String name = "kind" + text.length();
            text.append(name).append(": u8 { [4:2] code }\n");
            tag = new NaiveField(
                    prefix + name + ".code", bits(start++, 1, false, 2, 3), false, 1, 0, null, guards, false);
            fields.add(tag);
        }
        String name = random.nextBoolean() ? name() : "";
        String inside = name.isEmpty() ? prefix : prefix + name + ".";
        text.append("union ")
                .append(name)
                .append(tag == null ? "" : " by " + tag.path())
                .append(" {\n");
        int end = start;
        for (int i = 0, alternatives = 2 + random.nextInt(2); i < alternatives; i++) {
            List<Integer> values = List.of(List.of(0, 6), List.of(1, 2, 3), List.of(0, 6, 1, 2, 3))
                    .get(i);
            text.append(
                    tag == null
                            ? ""
                            : List.of("0 | 6 -> ", "1..3 -> ", "else -> ").get(i));
            List<NaiveField.Guard> chosen = new ArrayList<>(guards);
            chosen.add(new NaiveField.Guard(tag, values, i == 2));
            if (random.nextInt(3) == 0) {
                String group = random.nextBoolean() ? name() : "";
                text.append("group ").append(group).append(" {\n");
                end = Math.max(end, sequence(group.isEmpty() ? inside : inside + group + ".", start, chosen, 2));
                text.append("}\n");
            } else {
                end = Math.max(end, member(inside, start, chosen));
            }
        }
        text.append("}\n");
        return end;
    }

    private int word(String prefix, int offset, List<NaiveField.Guard> guards) {
        int size = random.nextInt(3) == 0 ? 1 + random.nextInt(19) : 1 << random.nextInt(4);
        boolean big = size > 1 && random.nextBoolean();
        int count = random.nextInt(6) == 0 ? 1 + random.nextInt(3) : 0;
        String name = name();
        text.append(name).append(": ").append(size == 1 ? "u8" : (big ? "be" : "le") + 8 * size);
        text.append(count == 0 ? "" : "[" + count + "]");
        if (count == 0 && random.nextInt(3) != 0) {
            bitFields(prefix + name + ".", offset, size, big, guards);
        } else if (size > 8) {
            for (int i = 0; i < size * Math.max(count, 1); i++) {
                fields.add(new NaiveField(
                        prefix + name + "[" + i + "]",
                        bits(offset + i, 1, false, 0, 8),
                        false,
                        1,
                        0,
                        null,
                        guards,
                        false));
            }
        } else {
            NaiveField first = leaf(prefix + name, bits(offset, size, big, 0, 8 * size), guards, count == 0);
            for (int i = 0; i < Math.max(count, 1); i++) {
                String path = first.path() + (count == 0 ? "" : "[" + i + "]");
                fields.add(new NaiveField(
                        path,
                        bits(offset + i * size, size, big, 0, 8 * size),
                        first.signed(),
                        first.scale(),
                        first.bias(),
                        first.fixed(),
                        guards,
                        false));
            }
        }
        text.append('\n');
        return offset + size * Math.max(count, 1);
    }

    private void bitFields(String prefix, int offset, int size, boolean big, List<NaiveField.Guard> guards) {
        text.append(" {\n");
        for (int low = random.nextInt(3); low < 8 * size; low += random.nextInt(2) * random.nextInt(12)) {
            int wanted = List.of(1, 1 + random.nextInt(16), 1 + random.nextInt(64), 32, 64)
                    .get(random.nextInt(5));
            int width = Math.min(wanted, 8 * size - low);
            int alternatives = random.nextInt(25) == 0 ? 2 : 1;
            List<NaiveField.Guard> within = new ArrayList<>(guards);
            if (alternatives > 1) {
                text.append("union {\n");
                within.add(new NaiveField.Guard(null, List.of(), false));
            }
            for (int i = 0; i < alternatives; i++) {
                String name = name();
                text.append("  [")
                        .append(low + width - 1)
                        .append(':')
                        .append(low)
                        .append("] ")
                        .append(name);
                if (random.nextInt(12) == 0) {
                    text.append(": Side");
                    fields.add(new NaiveField(
                            prefix + name, bits(offset, size, big, low, width), false, 1, 0, null, within, false));
                } else {
                    fields.add(leaf(prefix + name, bits(offset, size, big, low, width), within, true));
                }
                text.append('\n');
            }
            text.append(alternatives > 1 ? "}\n" : "");
            low += width;
        }
        text.append('}');
    }

    private NaiveField leaf(String path, List<Integer> bits, List<NaiveField.Guard> guards, boolean mayBeFixed) {
        boolean signed = random.nextInt(5) == 0;
        boolean roomy = bits.size() <= 50;
        long scale = roomy && random.nextInt(6) == 0 ? List.of(2, 3, 10, 4096).get(random.nextInt(4)) : 1;
        long bias = roomy && random.nextInt(6) == 0
                ? List.of(1L, -1L, 1000L, -1L << 31, 1L << 40).get(random.nextInt(5))
                : 0;
        text.append(signed ? " signed" : "")
                .append(scale == 1 ? "" : " scale " + scale)
                .append(bias == 0 ? "" : " bias " + number(BigInteger.valueOf(bias)));
        // Fixed fields in an untagged union say which alternative is there; the hand-written cases cover that.
        boolean fixes = mayBeFixed && guards.stream().allMatch(guard -> guard.tag() != null) && random.nextInt(12) == 0;
        NaiveField field = new NaiveField(
                path, bits, signed, scale, bias, fixes ? new BigInteger(bits.size(), random) : null, guards, false);
        text.append(fixes ? " = " + number(field.value(field.fixed())) : "");
        return field;
    }

    private static String number(BigInteger value) {
        return value.signum() < 0 ? "(0 - " + value.negate() + ")" : value.toString();
    }

    private void splitSomething() {
        List<NaiveField> plain = new ArrayList<>(fields.stream()
                .filter(field -> !field.signed() && field.scale() == 1 && field.bias() == 0 && field.fixed() == null)
                .filter(field -> field.guards().isEmpty() && !field.path().contains("[") && !field.isSplit())
                .filter(field -> !text.toString().contains(field.path().replaceAll(".*\\.", "] ") + ": Side"))
                .filter(field -> fields.stream()
                        .noneMatch(other -> other.isSplit() && other.bits().containsAll(field.bits())))
                .toList());
        Collections.shuffle(plain, random);
        if (plain.size() >= 2
                && plain.get(0).bits().size() + plain.get(1).bits().size() <= 64) {
            String name = name();
            text.append("split ")
                    .append(name)
                    .append(" = ")
                    .append(plain.get(0).path())
                    .append(", ")
                    .append(plain.get(1).path())
                    .append('\n');
            List<Integer> bits = new ArrayList<>(plain.get(1).bits());
            bits.addAll(plain.get(0).bits());
            fields.add(new NaiveField(name, bits, false, 1, 0, null, List.of(), true));
        }
    }

    private static List<Integer> bits(int offset, int size, boolean big, int low, int width) {
        return IntStream.range(low, low + width)
                .mapToObj(bit -> 8 * (offset + (big ? size - 1 - bit / 8 : bit / 8)) + bit % 8)
                .toList();
    }
}
