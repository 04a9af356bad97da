package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.CodeBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.generator.java.queue.Code.Binding;
import org.ringsmith.generator.plan.queue.Word;

/** Spells the value of a planned word, and the statement that stores it. */
final class WordPrinter {
    private final QueueClass owner;
    private final ExprPrinter printer;

    WordPrinter(QueueClass owner, ExprPrinter printer) {
        this.owner = owner;
        this.printer = printer;
    }

    /** Stores the word in the window that starts at {@code windowStart}. */
    void store(Body body, String segment, Code windowStart, int window, Word word) {
        if (!word.contents().isEmpty()) {
            body.comment(String.join(", ", word.contents()));
        }
        store(body, segment, windowStart, window, word, value(word));
    }

    /** Stores a value that was assembled earlier. */
    void store(Body body, String segment, Code windowStart, int window, Word word, Code value) {
        Code narrowed = switch (word.byteSize()) {
            case 1 -> value.cast(Type.INT, "byte");
            case 2 -> value.cast(Type.INT, "short");
            default -> value;
        };
        if (narrowed.binding() == Binding.SWITCH) {
            // A switch takes its type from its place, and a handle's parameters have none.
            Body scoped = new Body();
            store(scoped, segment, windowStart, window, word, scoped.local("word_value", value));
            body.open("").add(scoped).close();
            return;
        }
        body.line(
                "$L.set($L, $L, $LL,$W$L);",
                owner.handle(window, word.byteSize(), word.order()),
                segment,
                windowStart.asLong(),
                word.byteOffset() % window / word.byteSize(),
                narrowed);
    }

    /** A {@code long} for a word of 8 bytes, else an {@code int}. */
    Code value(Word word) {
        Type type = word.byteSize() == Long.BYTES ? Type.LONG : Type.INT;
        List<Code> parts = new ArrayList<>();
        if (word.constant() != 0) {
            parts.add(Code.bits(word.constant(), type));
        }
        Map<Boolean, List<Word.Term>> bySource = word.terms().stream()
                .flatMap(this::alternatives)
                .collect(Collectors.partitioningBy(WordPrinter::isSetting));
        bySource.getOrDefault(false, List.of()).forEach(term -> parts.add(term(term, word.byteSize())));
        List<Word.Term> settings = bySource.getOrDefault(true, List.of());
        if (!settings.isEmpty()) {
            parts.add(settings(settings, word.byteSize(), type));
        }
        if (!word.swapped().isEmpty()) {
            Code joined = join(
                    word.swapped().stream()
                            .map(term -> term(term, word.byteSize()))
                            .toList(),
                    type);
            parts.add(
                    switch (word.byteSize()) {
                        case 2 -> Code.atom(type, "$T.reverseBytes($L)", Short.class, joined.cast(type, "short"));
                        case 4 -> Code.atom(type, "$T.reverseBytes($L)", Integer.class, joined);
                        default -> Code.atom(type, "$T.reverseBytes($L)", Long.class, joined);
                    });
        }
        return join(parts, type);
    }

    /** Each side of an "or" between two bits can be put in place by itself. */
    private Stream<Word.Term> alternatives(Word.Term term) {
        if (term.value() instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right)
                && operator == Expr.Operator.OR
                && Stream.of(left, right).allMatch(side -> side instanceof Expr.Input || side instanceof Expr.Slice)) {
            return Stream.of(left, right).map(side -> new Word.Term(side, term.lowBit(), term.shift()));
        }
        return Stream.of(term);
    }

    private static boolean isSetting(Word.Term term) {
        return term.value() instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT;
    }

    private Code settings(List<Word.Term> terms, int byteSize, Type type) {
        WordPrinter constructor = new WordPrinter(owner, owner.contextPrinter());
        return owner.placedBits(
                terms.stream()
                        .map(term -> ((Expr.Input) term.value()).name() + "_at_" + term.shift())
                        .collect(Collectors.joining("_")),
                join(
                        terms.stream()
                                .map(term -> constructor.term(term, byteSize))
                                .toList(),
                        type));
    }

    private static Code join(List<Code> parts, Type type) {
        Code joined;
        if (parts.size() <= 1) {
            joined = parts.isEmpty() ? Code.number(0) : parts.getFirst();
        } else {
            CodeBlock text =
                    parts.stream().map(part -> part.atLeast(Binding.SHIFT)).collect(CodeBlock.joining("$W| "));
            boolean wide = parts.stream().anyMatch(part -> part.type() == Type.LONG);
            joined = Code.of(wide ? Type.LONG : Type.INT, Binding.BITS, "$L", text);
        }
        return type == Type.LONG ? joined.asLong() : joined;
    }

    private Code term(Word.Term term, int byteSize) {
        if (term.value() instanceof Expr.Slice(Expr whole, int high, int low)
                && term.lowBit() == 0
                && low > 0
                && low <= term.shift()
                && term.shift() + high - low < Integer.SIZE - 1) {
            // Masked where they are, the bits need only one shift.
            Code mask = Code.bits((1L << (high + 1)) - (1L << low), Type.INT);
            return printer.number(whole)
                    .asInt()
                    .operate("&", Binding.BITS, mask)
                    .shifted("<<", term.shift() - low);
        }
        int room = 8 * byteSize - term.shift();
        Code value = printer.number(term.value()).lowBits(term.lowBit() + room);
        if (term.lowBit() >= Integer.SIZE) {
            value = value.asLong();
        }
        value = value.shifted(">>>", term.lowBit());
        if (byteSize < Long.BYTES) {
            return value.asInt().shifted("<<", term.shift());
        }
        int bits = printer.ranges().of(term.value()).bits() - term.lowBit();
        return (term.shift() + bits >= Integer.SIZE ? value.asLong() : value).shifted("<<", term.shift());
    }
}
