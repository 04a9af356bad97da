package org.ringsmith.generator;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The text of a device of random layouts with awkward names, and where each of their bits must lie. */
public final class RandomDevice {
    /** The latest version that its marks name. */
    public static final int LATEST = 3;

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

    /** A stretch of the text, the version that added it, and what stood there before. */
    private record Later(int start, int end, int since, String before) {}

    private final Random random;
    private final List<Later> later = new ArrayList<>();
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

    /** The description as it was in an earlier version. */
    public String text(int version) {
        StringBuilder earlier = new StringBuilder();
        int copied = 0;
        for (Later part :
                later.stream().sorted(Comparator.comparingInt(Later::start)).toList()) {
            if (part.since() > version && part.start() >= copied) {
                earlier.append(text, copied, part.start()).append(part.before());
                copied = part.end();
            }
        }
        return earlier.append(text, copied, text.length()).toString();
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
        int start = text.length();
        text.append(name).append(": ").append(inner.name()).append(count == 0 ? "" : "[" + count + "]");
        int since = mark();
        later.add(new Later(start, text.length(), since, "reserved " + Math.max(count, 1) * inner.byteSize()));
        text.append('\n');
        for (int i = 0; i < Math.max(count, 1); i++) {
            for (NaiveField field : inner.fields()) {
                fields.add(field.nested(
                                prefix + name + (count == 0 ? "." : "[" + i + "]."),
                                offset + i * inner.byteSize(),
                                guards)
                        .notBefore(since));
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
            tag = plain(prefix + name + ".code", bits(start++, 1, false, 2, 3), guards);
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
        int count = random.nextInt(5) == 0 ? 1 + random.nextInt(3) : 0;
        int start = text.length();
        String name = name();
        text.append(name).append(": ").append(size == 1 ? "u8" : (big ? "be" : "le") + 8 * size);
        text.append(count == 0 ? "" : "[" + count + "]");
        int since = mark();
        int first = fields.size();
        int copies = Math.max(count, 1);
        if (random.nextInt(3) != 0) {
            bitFields(".", offset, size, big, guards);
        } else if (size > 8) {
            for (int i = 0; i < size * copies; i++) {
                fields.add(plain("[" + i + "]", bits(offset + i, 1, false, 0, 8), guards));
            }
            count = 0;
        } else {
            fields.add(leaf("", bits(offset, size, big, 0, 8 * size), guards, count == 0));
        }
        List<NaiveField> ofFirst = List.copyOf(fields.subList(first, fields.size()));
        fields.subList(first, fields.size()).clear();
        for (int i = 0; i < Math.max(count, 1); i++) {
            String element = prefix + name + (count == 0 ? "" : "[" + i + "]");
            for (NaiveField field : ofFirst) {
                fields.add(field.element(element + field.path(), i * size).notBefore(since));
            }
        }
        later.add(new Later(start, text.length(), since, "reserved " + size * copies));
        text.append('\n');
        return offset + size * copies;
    }

    /** Now and then, marks what was just written as added later. */
    private int mark() {
        int since = random.nextInt(7) == 0 ? 2 + random.nextInt(LATEST - 1) : 1;
        text.append(since == 1 ? "" : " since " + since);
        return since;
    }

    private static NaiveField plain(String path, List<Integer> bits, List<NaiveField.Guard> guards) {
        return new NaiveField(path, bits, false, 1, 0, null, guards, false, 1);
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
                int start = text.length();
                text.append("  [")
                        .append(low + width - 1)
                        .append(':')
                        .append(low)
                        .append("] ")
                        .append(name);
                if (random.nextInt(12) == 0) {
                    text.append(": Side");
                    fields.add(plain(prefix + name, bits(offset, size, big, low, width), within));
                } else {
                    fields.add(leaf(prefix + name, bits(offset, size, big, low, width), within, true));
                }
                // A union keeps its first alternative, since it may not be empty.
                if (i == alternatives - 1) {
                    int since = mark();
                    fields.add(fields.removeLast().notBefore(since));
                    later.add(new Later(start, text.length(), since, ""));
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
                path, bits, signed, scale, bias, fixes ? new BigInteger(bits.size(), random) : null, guards, false, 1);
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
            int start = text.length();
            int since = Math.max(plain.get(0).since(), plain.get(1).since());
            text.append("split ")
                    .append(name)
                    .append(" = ")
                    .append(plain.get(0).path())
                    .append(", ")
                    .append(plain.get(1).path())
                    .append('\n');
            List<Integer> bits = new ArrayList<>(plain.get(1).bits());
            bits.addAll(plain.get(0).bits());
            fields.add(new NaiveField(name, bits, false, 1, 0, null, List.of(), true, since));
            later.add(new Later(start, text.length(), since, ""));
        }
    }

    private static List<Integer> bits(int offset, int size, boolean big, int low, int width) {
        return IntStream.range(low, low + width)
                .mapToObj(bit -> 8 * (offset + (big ? size - 1 - bit / 8 : bit / 8)) + bit % 8)
                .toList();
    }
}
