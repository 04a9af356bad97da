package org.ringsmith.generator.diff;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ringsmith.generator.diff.Sketch.Bits;
import org.ringsmith.generator.diff.Sketch.Struct;
import org.ringsmith.generator.diff.Sketch.Word;

/** An edit that an author might make. One that leaves the description with errors is thrown away by the test. */
enum Mutation {
    REORDER,
    RENAME_FIELD,
    RENAME_WORD,
    RENAME_LAYOUT,
    RENAME_NEST,
    RENAME_ENUM,
    RENAME_CODE,
    MOVE_FIELD,
    MOVE_WORD,
    MOVE_NEST,
    SWAP_FIELDS,
    WIDEN_UP,
    WIDEN_DOWN,
    WIDEN_DOWN_WITH_SCALE,
    WIDEN_DOWN_WITH_CODES,
    WIDEN_WORD,
    NARROW,
    FLIP_ORDER,
    FLIP_ORDER_AND_RENUMBER_BITS,
    SPLIT_WORD,
    FLIP_SIGN,
    ADD_SIGN_BIT,
    RESCALE,
    BIAS,
    FIX,
    UNFIX,
    ADD_FIELD,
    ADD_FIXED_FIELD,
    REMOVE_FIELD,
    ADD_ALTERNATIVE,
    REMOVE_ALTERNATIVE,
    RESIZE_ARRAY,
    RESIZE_NEST,
    GROW_LAYOUT,
    ADD_CODE,
    REMOVE_CODE,
    RENUMBER_CODE;

    /** Whether it puts a new name where another edit may have freed bits, which nothing can tell from a rename. */
    boolean adds() {
        return this == ADD_FIELD || this == ADD_FIXED_FIELD || this == ADD_ALTERNATIVE || this == ADD_CODE;
    }

    void apply(Sketch sketch, Random random) {
        Struct struct = random.nextBoolean() ? sketch.inner : sketch.outer;
        Word word = pick(struct.words, random);
        Sketch.Code code = pick(sketch.codes, random);
        int step = 1 + random.nextInt(2);
        switch (this) {
            case REORDER -> {
                Collections.shuffle(struct.words, random);
                Collections.shuffle(word.fields, random);
                Collections.shuffle(sketch.codes, random);
            }
            case RENAME_WORD -> word.name = sketch.fresh("w");
            case RENAME_LAYOUT -> struct.name = sketch.fresh("Layout");
            case RENAME_NEST -> sketch.nestName = sketch.fresh("n");
            case RENAME_ENUM -> sketch.enumName = sketch.fresh("Enum");
            case RENAME_CODE -> code.name = sketch.fresh("C");
            case MOVE_WORD -> word.offset += step;
            case MOVE_NEST -> sketch.nestOffset += step;
            case WIDEN_DOWN_WITH_CODES -> {
                sketch.codes.forEach(each -> each.value <<= 1);
                Stream.of(sketch.inner, sketch.outer)
                        .flatMap(each -> each.words.stream())
                        .flatMap(each -> each.fields.stream())
                        .filter(field -> field.typed && random.nextInt(8) > 0)
                        .forEach(field -> widenDown(field, 1));
            }
            case WIDEN_WORD -> {
                word.size = Math.min(2 * word.size, 8);
                if (word.whole) {
                    word.fields.getFirst().width = 8 * word.size;
                }
            }
            case FLIP_ORDER -> word.bigEndian = !word.bigEndian;
            case FLIP_ORDER_AND_RENUMBER_BITS -> {
                word.bigEndian = !word.bigEndian;
                word.fields.stream()
                        .filter(field -> !word.whole)
                        .forEach(field -> field.low = 8 * (word.size - 1 - field.low / 8) + field.low % 8);
            }
            case SPLIT_WORD -> split(sketch, struct, word);
            case ADD_FIELD, ADD_FIXED_FIELD -> {
                Bits added = sketch.bits(random.nextInt(8 * word.size), step);
                added.fixed = this == ADD_FIELD ? null : Long.valueOf(random.nextInt(2));
                if (!word.whole) {
                    word.fields.add(added);
                }
            }
            case ADD_ALTERNATIVE ->
                word.alternative =
                        word.alternative != null ? word.alternative : sketch.word(word.offset, word.size, true);
            case REMOVE_ALTERNATIVE -> word.alternative = null;
            case RESIZE_ARRAY -> word.count = word.whole ? random.nextInt(4) : 0;
            case RESIZE_NEST -> sketch.nestCount = random.nextInt(4);
            case GROW_LAYOUT -> struct.size += step;
            case ADD_CODE -> sketch.addCode(sketch.flags ? 8 : random.nextInt(8));
            case REMOVE_CODE -> sketch.codes.remove(code);
            case RENUMBER_CODE -> code.value = sketch.flags ? 8 : random.nextInt(8);
            default -> {
                if (!word.fields.isEmpty()) {
                    apply(sketch, word, pick(word.fields, random), step, random);
                }
            }
        }
    }

    private void apply(Sketch sketch, Word word, Bits field, int step, Random random) {
        switch (this) {
            case RENAME_FIELD -> field.name = sketch.fresh("f");
            case FLIP_SIGN -> field.signed = !field.signed && !field.typed;
            case RESCALE -> field.scale = field.typed ? 1 : 2;
            case BIAS -> field.bias = field.typed ? 0 : 1;
            case FIX -> field.fixed = field.typed ? null : Long.valueOf(random.nextInt(2));
            case UNFIX -> field.fixed = null;
            default -> {
                if (!word.whole) {
                    applyInWord(word, field, step, random);
                }
            }
        }
    }

    private void applyInWord(Word word, Bits field, int step, Random random) {
        switch (this) {
            case MOVE_FIELD -> field.low += random.nextBoolean() ? step : -step;
            case SWAP_FIELDS -> {
                Bits other = pick(word.fields, random);
                int low = field.low;
                field.low = other.low;
                other.low = low;
            }
            case WIDEN_UP -> field.width += step;
            case WIDEN_DOWN -> widenDown(field, step);
            case WIDEN_DOWN_WITH_SCALE -> {
                widenDown(field, field.scale == 1 ? 0 : step);
                field.scale = Math.max(1, field.scale / 2);
            }
            case NARROW -> field.width = Math.max(1, field.width - step);
            case ADD_SIGN_BIT -> {
                field.signed = !field.typed;
                field.width++;
            }
            case REMOVE_FIELD -> word.fields.remove(field);
            default -> throw new AssertionError(this);
        }
    }

    private static void widenDown(Bits field, int bits) {
        field.low -= bits;
        field.width += bits;
    }

    /** Into two words of half the size; a field across the middle makes the description invalid. */
    private static void split(Sketch sketch, Struct struct, Word word) {
        if (word.whole || word.size == 1) {
            return;
        }
        word.size /= 2;
        Word high = sketch.word(word.offset + (word.bigEndian ? 0 : word.size), word.size, false);
        word.offset += word.bigEndian ? word.size : 0;
        high.bigEndian = word.bigEndian;
        word.fields.stream().filter(field -> field.low >= 8 * word.size).forEach(high.fields::add);
        word.fields.removeAll(high.fields);
        high.fields.forEach(field -> field.low -= 8 * word.size);
        struct.words.add(high);
    }

    static <T> T pick(List<T> things, Random random) {
        return things.get(random.nextInt(things.size()));
    }
}
