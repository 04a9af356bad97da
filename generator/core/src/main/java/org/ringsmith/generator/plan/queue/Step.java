package org.ringsmith.generator.plan.queue;

import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Ring;

/** Something that appending an entry does to a ring. Offsets are in bytes from where the entry starts in that ring. */
public sealed interface Step {

    /**
     * Stores words at {@code base} plus their own offsets.
     *
     * @param window a power of two; so many bytes, at a multiple of it from {@code base}, never cross the ring's end
     */
    record Run(Ring ring, Expr base, int window, List<Word> words, Ranges ranges) implements Step {}

    /** Keeps the word with the owner bit for {@code publish}, as it is in a batch and as it is alone. */
    record Hold(Word inBatch, Word alone, Ranges ranges) implements Step {}

    record Branch(Expr condition, List<Step> then, List<Step> otherwise, Ranges ranges) implements Step {}

    record Loop(String variable, Items items, List<Step> body) implements Step {
        /** The number of the item, from 0. */
        public static final Expr POSITION =
                new Expr.Named(Expr.Source.OPERAND, "#position", Range.of(0, Integer.MAX_VALUE));
    }

    record Copy(Ring ring, Expr offset, Items bytes, Ranges ranges) implements Step {}

    /** Zeroes an aligned block, of which later steps fill all but the last {@code padding} bytes. */
    record Clear(Ring ring, Expr offset, int byteSize, Expr padding, Ranges ranges) implements Step {
        public static final List<Integer> SIZES = List.of(16, 32, 64);
    }

    /**
     * Zeroes the end of the last slot, or padding.
     *
     * @param mayWrap whether the bytes may go on at the ring's start
     */
    record Zero(Ring ring, Expr offset, Expr length, boolean mayWrap, Ranges ranges) implements Step {}

    /** These steps and all that are nested in them. */
    static Stream<Step> all(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> Stream.concat(
                        Stream.of(step),
                        switch (step) {
                            case Branch branch -> Stream.concat(all(branch.then()), all(branch.otherwise()));
                            case Loop loop -> all(loop.body());
                            default -> Stream.empty();
                        }));
    }
}
