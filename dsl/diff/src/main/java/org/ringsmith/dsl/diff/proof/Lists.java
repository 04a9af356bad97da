package org.ringsmith.dsl.diff.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Items;

/** The lists among one version's operands, as formulas: the first few items one by one, and then a {@linkplain Tails tail}. */
final class Lists {
    /** An item of the caller's list. {@code place} is its index, or the name of a tail's sample. */
    record Item(Items.Operand list, Object place) {}

    /** Whether one of the first items, or the sample, is in a list, and if so, at which index. */
    record Head(Item item, Term isIn, Term index) {}

    record Listed(List<Head> heads, Term headCount, Tails.Window tail, Term count) {
        Head sampleOf(Items.Operand list) {
            return new Head(
                    sample(list, 0),
                    tail.hasSample(),
                    headCount.plus(tail.sequence().samplePlace()).minus(tail.from()));
        }
    }

    private final Formulas formulas;
    private final Tails tails;
    private final Terms terms;
    private final Map<String, Term> indexes = new HashMap<>();
    private final Map<String, Item> bound = new HashMap<>();

    Lists(Formulas formulas, Tails tails) {
        this.formulas = formulas;
        this.tails = tails;
        terms = formulas.terms;
    }

    Term count(Items items) {
        return of(items).count();
    }

    /** Of a payload, in bytes. */
    Term length(String payload) {
        Items.Sges sges = new Items.Sges(payload);
        Listed list = of(sges);
        Term sum = formulas.inputs.length(new Items.Bytes(payload));
        for (Head head : list.heads()) {
            sum = sum.plus(head.isIn().choose(member(head.item(), "length", Range.U32), terms.no()));
        }
        return list.count().isFalse()
                ? sum
                : sum.plus(tails.sum(
                        list.tail(),
                        member(sample(sges, 0), "length", Range.U32),
                        Range.U32.max().longValue()));
    }

    Term item(Expr.Item item) {
        return member(Objects.requireNonNull(bound.get(item.variable())), item.member(), item.range());
    }

    Term member(Item item, String member, Range range) {
        return formulas.inputs.item(item.list(), item.place(), member, range);
    }

    Term element(Expr.Element element) {
        Listed list = of(element.items());
        Term index = terms.of(element.index());
        formulas.require(index.below(list.count()));
        Items.Operand root = element.items().root();
        OptionalInt skipped = skippedBy(element.items());
        if (skipped.isPresent()) {
            return member(new Item(root, skipped.getAsInt() + element.index()), element.member(), element.range());
        }
        Term place = list.tail().from().plus(index).minus(list.headCount());
        Term value = tails.at(
                list.tail().sequence(),
                place,
                member(sample(root, 0), element.member(), element.range()),
                element.range());
        for (Head head : list.heads()) {
            value = head.isIn()
                    .and(head.index().is(index))
                    .choose(member(head.item(), element.member(), element.range()), value);
        }
        return value;
    }

    /** Empty if the list is filtered. */
    private static OptionalInt skippedBy(Items items) {
        return switch (items) {
            case Items.Operand list -> OptionalInt.of(0);
            case Items.Where where -> OptionalInt.empty();
            case Items.Take take -> skippedBy(take.source());
            case Items.Skip skip ->
                skippedBy(skip.source()).stream()
                        .map(before -> before + skip.count())
                        .findAny();
        };
    }

    private static Item sample(Items.Operand list, int depth) {
        return new Item(list, Inputs.ANY_OTHER + (depth == 0 ? "" : " " + depth));
    }

    Term indexOf(String variable) {
        return Objects.requireNonNull(indexes.get(variable));
    }

    /** For the body of a loop. */
    void visit(String variable, Head head, Runnable work) {
        indexes.put(variable, head.index());
        bind(variable, head.item(), work);
    }

    private void bind(String variable, Item item, Runnable work) {
        Item outer = bound.put(variable, item);
        work.run();
        if (outer == null) {
            bound.remove(variable);
        } else {
            bound.put(variable, outer);
        }
    }

    /** Does work for the sample of a tail, and refuses if it would refuse any item. Gives when it refuses the sample. */
    Term forSample(Tails.Window tail, int depth, Term counts, Runnable work) {
        Term refusal = formulas.refusalOf(counts, work);
        formulas.require(tails.where(tail, depth, refusal).count().is(0));
        return refusal;
    }

    Listed of(Items items) {
        return switch (items) {
            case Items.Operand list -> whole(list);
            case Items.Where where -> filtered(where);
            case Items.Take take -> cut(of(take.source()), terms.of(take.count()), true);
            case Items.Skip skip -> cut(of(skip.source()), terms.of(skip.count()), false);
        };
    }

    private Listed whole(Items.Operand list) {
        Term count = formulas.inputs.length(list);
        // Bytes are mostly copied whole, and at first none is unrolled.
        int unrolled = count.isFalse() || (list instanceof Items.Bytes && tails.unrolled == 1) ? 0 : tails.unrolled;
        List<Head> heads = IntStream.range(0, unrolled)
                .mapToObj(i -> new Head(new Item(list, i), terms.of(i).below(count), terms.of(i)))
                .toList();
        Tails.Window tail =
                tails.whole(formulas.inputs.oldPath(list), count.plus(-unrolled).max(terms.no()));
        return new Listed(heads, count.min(terms.of(unrolled)), tail, count);
    }

    private Listed filtered(Items.Where where) {
        Listed source = of(where.source());
        List<Head> heads = new ArrayList<>();
        Term passed = terms.no();
        for (Head head : source.heads()) {
            Term isIn = head.isIn().and(formulas.valueIf(head.isIn(), () -> passes(where, head.item())));
            heads.add(new Head(head.item(), isIn, passed));
            passed = passed.plus(isIn);
        }
        // A condition that reads an outer item needs a sample of its own.
        boolean isNested = ExprTree.contains(
                where.condition(),
                part -> part instanceof Expr.Item item
                        && !item.variable().equals(where.variable())
                        && bound.containsKey(item.variable()));
        int depth = isNested ? bound.size() : 0;
        List<Term> condition = new ArrayList<>();
        forSample(
                source.tail(),
                depth,
                source.tail().count().isNotZero(),
                () -> condition.add(passes(where, sample(where.root(), depth))));
        Tails.Window tail = tails.where(source.tail(), depth, condition.getFirst());
        Term count = passed.plus(tail.count());
        // It always holds, but a solver is slow to count.
        formulas.inputs.unknowns.assume(count.atMost(source.count()));
        return new Listed(heads, passed, tail, count);
    }

    private Term passes(Items.Where where, Item item) {
        List<Term> passes = new ArrayList<>();
        bind(where.variable(), item, () -> passes.add(formulas.holds(where.condition())));
        return passes.getFirst();
    }

    /** The first items of a list, or those after them. */
    private Listed cut(Listed source, Term first, boolean takes) {
        Tails.Window tail = source.tail();
        Term ofTail = after(source.headCount(), first);
        if (takes) {
            return new Listed(
                    source.heads().stream()
                            .map(head -> new Head(
                                    head.item(), head.isIn().and(head.index().below(first)), head.index()))
                            .toList(),
                    source.headCount().min(first),
                    new Tails.Window(tail.sequence(), tail.from(), tail.count().min(ofTail)),
                    source.count().min(first));
        }
        return new Listed(
                source.heads().stream()
                        .map(head -> new Head(
                                head.item(),
                                head.isIn().and(first.atMost(head.index())),
                                head.index().minus(first)))
                        .toList(),
                after(first, source.headCount()),
                new Tails.Window(tail.sequence(), tail.from().plus(ofTail), after(ofTail, tail.count())),
                after(first, source.count()));
    }

    /** How many of {@code count} items are left after the first ones. */
    private Term after(Term first, Term count) {
        return count.minus(first).max(terms.no());
    }
}
