package org.ringsmith.generator.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * A random description that can be changed and printed. Its parts have ids, so that a test knows what became what
 * without asking the diff.
 */
final class Sketch {
    static final class Code {
        int id;
        String name;
        long value;
    }

    static final class Bits {
        int id;
        String name;
        int low;
        int width;
        boolean signed;
        int scale = 1;
        int bias;
        Long fixed;
        boolean typed;
    }

    /** A whole word has one field, whose name it takes. */
    static final class Word {
        String name;
        int offset;
        int size;
        boolean bigEndian;
        boolean whole;
        int count;
        List<Bits> fields = new ArrayList<>();
        /** A second view of the same bytes, in a union. */
        Word alternative;

        String path(Bits field, int element) {
            return whole ? field.name + (count == 0 ? "" : "[" + element + "]") : name + "." + field.name;
        }
    }

    static final class Struct {
        String name;
        int size;
        List<Word> words = new ArrayList<>();
    }

    /** A value that can be set: a field, in one element of each array around it. */
    record Leaf(String identity, String path, Word word, Bits field) {}

    final Random random;
    boolean flags;
    String enumName = "Codes";
    final List<Code> codes = new ArrayList<>();
    final Struct inner = new Struct();
    final Struct outer = new Struct();
    String nestName = "nest";
    int nestOffset;
    int nestCount;
    private int ids;

    /** The same seed gives the same description. */
    Sketch(long seed) {
        random = new Random(seed);
        flags = random.nextBoolean();
        for (int i = 0; i < 3; i++) {
            addCode(flags ? 1L << i : 1 + 2L * i + random.nextInt(2));
        }
        fill(inner, "Inner", 2);
        fill(outer, "Outer", 3);
        nestOffset = outer.size;
        nestCount = random.nextInt(3);
        outer.size += 3 * inner.size + 4;
        Word typed = word(outer.size, 2, false);
        Bits holder = bits(2 + random.nextInt(4), 3 + random.nextInt(2));
        holder.typed = true;
        typed.fields.add(holder);
        outer.words.add(typed);
        outer.size += 3;
    }

    void addCode(long value) {
        Code code = new Code();
        code.id = ids++;
        code.name = fresh("C");
        code.value = value;
        codes.add(code);
    }

    String fresh(String prefix) {
        return prefix + ids++;
    }

    private void fill(Struct struct, String name, int words) {
        struct.name = name;
        for (int i = 0; i < words; i++) {
            Word word = word(struct.size, 1 << random.nextInt(4), random.nextInt(3) == 0);
            if (word.whole) {
                word.count = random.nextInt(3) == 0 ? 2 : 0;
                word.alternative =
                        word.count == 0 && random.nextInt(3) == 0 ? word(word.offset, word.size, true) : null;
            }
            for (int low = random.nextInt(3); !word.whole && low < 8 * word.size && word.fields.size() < 3; ) {
                Bits field = bits(low, 1 + random.nextInt(Math.min(8 * word.size - low, 4 * word.size + 2)));
                switch (random.nextInt(8)) {
                    case 0 -> field.signed = field.width > 1;
                    case 1 -> field.scale = 4;
                    case 2 -> field.fixed = (long) random.nextInt(2);
                    case 3 -> field.typed = field.width > 2;
                    default -> {}
                }
                word.fields.add(field);
                low += field.width + random.nextInt(5);
            }
            struct.words.add(word);
            struct.size += word.size * (Math.max(word.count, 1) + random.nextInt(2));
        }
        struct.size++;
    }

    Word word(int offset, int size, boolean whole) {
        Word word = new Word();
        word.name = fresh("w");
        word.offset = offset;
        word.size = size;
        word.bigEndian = random.nextBoolean();
        word.whole = whole;
        if (whole) {
            word.fields.add(bits(0, 8 * size));
        }
        return word;
    }

    Bits bits(int low, int width) {
        Bits field = new Bits();
        field.id = ids++;
        field.name = fresh("f");
        field.low = low;
        field.width = width;
        return field;
    }

    List<Leaf> leaves(Struct struct) {
        List<Leaf> leaves = new ArrayList<>();
        for (Word first : struct.words) {
            for (Word word = first; word != null; word = word.alternative) {
                for (Bits field : word.fields) {
                    for (int i = 0; i < Math.max(word.count, 1); i++) {
                        leaves.add(new Leaf(field.id + "/" + i, word.path(field, i), word, field));
                    }
                }
            }
        }
        for (int i = 0; struct == outer && i < Math.max(nestCount, 1); i++) {
            String prefix = nestName + (nestCount == 0 ? "." : "[" + i + "].");
            for (Leaf leaf : leaves(inner)) {
                leaves.add(new Leaf(i + "/" + leaf.identity(), prefix + leaf.path(), leaf.word(), leaf.field()));
            }
        }
        return leaves;
    }

    String text(String device) {
        String members =
                codes.stream().map(code -> code.name + " = " + code.value).collect(Collectors.joining("  "));
        String nest = nestName + ": " + inner.name + (nestCount == 0 ? "" : "[" + nestCount + "]") + " @ " + nestOffset;
        return "package sketches\ndevice " + device + " {\n  " + (flags ? "flags " : "enum ") + enumName + " { "
                + members + " }\n" + text(inner, "") + text(outer, "    " + nest + "\n") + "}\n";
    }

    private String text(Struct struct, String more) {
        StringBuilder out = new StringBuilder("  layout " + struct.name + " size " + struct.size + " {\n");
        for (Word word : struct.words) {
            String member = word.alternative == null
                    ? text(word, " @ " + word.offset)
                    : "union @ " + word.offset + " { " + text(word, "") + "  " + text(word.alternative, "") + " }";
            out.append("    ").append(member).append('\n');
        }
        return out.append(more)
                .append("    reserved 1 @ " + (struct.size - 1) + "\n  }\n")
                .toString();
    }

    private String text(Word word, String pin) {
        String type = word.size == 1 ? "u8" : (word.bigEndian ? "be" : "le") + 8 * word.size;
        if (word.whole) {
            Bits field = word.fields.getFirst();
            return field.name + ": " + type + (word.count == 0 ? "" : "[" + word.count + "]") + modifiers(field) + pin;
        }
        return word.fields.stream()
                .map(field -> "[" + (field.low + field.width - 1) + ":" + field.low + "] " + field.name
                        + (field.typed ? ": " + enumName : "") + modifiers(field))
                .collect(Collectors.joining("  ", word.name + ": " + type + pin + " { ", " }"));
    }

    private static String modifiers(Bits field) {
        return (field.signed ? " signed" : "")
                + (field.scale == 1 ? "" : " scale " + field.scale)
                + (field.bias == 0 ? "" : " bias " + field.bias)
                + (field.fixed == null ? "" : " = " + field.fixed);
    }
}
