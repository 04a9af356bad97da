package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.SendFlag;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Word;
import org.ringsmith.generator.plan.queue.WordPlanner;

/** Assembles planned words, and stores them. */
public final class Words {
    private final QueueState state;
    private final Values values;

    public Words(QueueState state, Values values) {
        this.state = state;
        this.values = values;
    }

    /** The word's place in the window that starts at {@code base}. */
    public static Address address(Memory memory, Val base, int window, Word word) {
        return new Address(memory, base, window, word.byteOffset() % window, word.byteSize(), word.order());
    }

    /** The word's place in a record or a register. */
    public static Address address(Memory memory, Word word) {
        return address(memory, Val.number(word.byteOffset()), word.byteSize(), word);
    }

    public static void describe(Block block, Word word) {
        if (!word.contents().isEmpty()) {
            block.note(String.join(", ", word.contents()));
        }
    }

    public void store(Block block, Address address, Word word) {
        describe(block, word);
        block.add(new Op.Store(address, value(word)));
    }

    /** Stores each word of these bytes of a record once. */
    public void store(Block block, Region record, int byteOffset, int byteSize, List<Stmt.Assignment> assignments) {
        for (Word word : plan(assignments).words(byteOffset, byteOffset + byteSize, Long.BYTES)) {
            store(block, address(state.memory(record), word), word);
        }
    }

    public WordPlanner plan(List<Stmt.Assignment> assignments) {
        return new WordPlanner().add(0, assignments, values.ranges());
    }

    /** In 64 bits for a word of 8 bytes, else in 32. */
    public Val value(Word word) {
        Basic type = word.byteSize() == Long.BYTES ? I64 : I32;
        List<Val> parts = new ArrayList<>();
        if (word.constant() != 0) {
            parts.add(Val.bits(word.constant(), type));
        }
        List<Word.Term> terms =
                word.terms().stream().flatMap(Words::alternatives).toList();
        Map<Object, List<Word.Term>> runs = new LinkedHashMap<>();
        terms.stream()
                .filter(term -> !isSetting(term))
                .forEach(term -> runs.computeIfAbsent(
                                type == I64 && isInPlace(term) ? ((Expr.Slice) term.value()).operand() : term,
                                key -> new ArrayList<>())
                        .add(term));
        runs.values()
                .forEach(run -> parts.add(
                        type == I64 && isInPlace(run.getFirst())
                                ? masked(run)
                                : term(run.getFirst(), word.byteSize())));
        List<Word.Term> settings = terms.stream().filter(Words::isSetting).toList();
        if (!settings.isEmpty()) {
            parts.add(placed(settings, word.byteSize(), type));
        }
        if (!word.swapped().isEmpty()) {
            parts.add(new Val.ByteSwap(join(word.swapped(), word.byteSize(), type), word.byteSize(), type));
        }
        return join(parts, type);
    }

    /** Each side of an "or" between two bits can be put in place by itself. */
    private static Stream<Word.Term> alternatives(Word.Term term) {
        if (term.value() instanceof Expr.Binary(Operator operator, Expr left, Expr right)
                && operator == Operator.OR
                && Stream.of(left, right).allMatch(side -> Values.isBit(side) || side instanceof Expr.Slice)) {
            return Stream.of(left, right).map(side -> new Word.Term(side, term.lowBit(), term.shift()));
        }
        return Stream.of(term);
    }

    /** Whether it is bits of a whole word that keep their places, as those of an address handle often do. */
    private static boolean isInPlace(Word.Term term) {
        return term.value() instanceof Expr.Slice(Expr.Input whole, int high, int low)
                && whole.range().equals(Range.U64)
                && term.lowBit() == 0
                && low > 0
                && low == term.shift()
                && high < Long.SIZE;
    }

    /** One mask serves all such bits of one word. */
    private Val masked(List<Word.Term> run) {
        List<Expr.Slice> slices =
                run.stream().map(term -> (Expr.Slice) term.value()).toList();
        long mask = slices.stream()
                .mapToLong(slice -> (-1L >>> (Long.SIZE - 1 - slice.high())) & (-1L << slice.low()))
                .reduce(0, (all, one) -> all | one);
        return values.number(slices.getFirst().operand()).asLong().and(Val.bits(mask, I64));
    }

    private static boolean isSetting(Word.Term term) {
        return term.value() instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT;
    }

    /** A field for the bits that the context alone decides, so that they are put in their places only once. */
    private Val placed(List<Word.Term> terms, int byteSize, Basic type) {
        Val bits = new Words(state, state.creating()).join(terms, byteSize, type);
        String names =
                terms.stream().map(term -> ((Expr.Input) term.value()).name()).collect(Collectors.joining("_and_"));
        return state.fixed(bits, "placed_" + names, type, () -> bits);
    }

    private Val join(List<Word.Term> terms, int byteSize, Basic type) {
        return join(terms.stream().map(term -> term(term, byteSize)).toList(), type);
    }

    private static Val join(List<Val> parts, Basic type) {
        Val joined =
                parts.stream().reduce((all, part) -> all.with(Sign.OR, part)).orElse(Val.number(0));
        return type == I64 ? joined.asLong() : joined;
    }

    private Val term(Word.Term term, int byteSize) {
        SendFlag flag = SendFlag.of(term.value());
        if (flag != null && term.lowBit() == 0) {
            return flag.at(term.shift(), byteSize == Long.BYTES && term.shift() >= Integer.SIZE - 1, values);
        }
        if (term.value() instanceof Expr.Slice(Expr whole, int high, int low)
                && term.lowBit() == 0
                && low > 0
                && low <= term.shift()
                && term.shift() + high - low < Integer.SIZE - 1) {
            // Masked where they are, the bits need only one shift.
            Val mask = Val.bits((1L << (high + 1)) - (1L << low), I32);
            return values.number(whole).asInt().and(mask).shiftedLeft(term.shift() - low);
        }
        int room = 8 * byteSize - term.shift();
        Val value = values.number(term.value()).lowBits(term.lowBit() + room);
        value = (term.lowBit() >= Integer.SIZE ? value.asLong() : value).shiftedRight(term.lowBit());
        if (byteSize < Long.BYTES) {
            return value.asInt().shiftedLeft(term.shift());
        }
        int bits = values.ranges().of(term.value()).bits() - term.lowBit();
        return (term.shift() + bits >= Integer.SIZE ? value.asLong() : value).shiftedLeft(term.shift());
    }
}
