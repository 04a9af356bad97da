package org.ringsmith.generator.lower.poll;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Const.TRUE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.DirectRoutines;
import org.ringsmith.generator.lower.state.QueueState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Simplifier;
import org.ringsmith.generator.plan.queue.UsualEntry;
import org.ringsmith.generator.plan.queue.Verbs;

/**
 * The direct form of a poll. It takes a usual entry by one test of its bits, and leaves all others, untouched, to the
 * general routine. It notes which sort it took, so that an accessor need not decode what that already tells.
 */
final class UsualPolling {
    /** Each sort costs the later ones a test. */
    private static final int MOST_SORTS = 4;

    private final DirectRoutines direct;
    private final EntryWords kept;
    private final Retiring retiring;
    private final List<UsualEntry> sorts;
    private final Routine general;
    private final Routine unusual = new Routine("next_unusual", Routine.Role.HELPER, BOOL);
    private final Val usual;

    UsualPolling(QueueState state, DirectRoutines direct, CompletionPlan plan, EntryWords kept, Retiring retiring) {
        this.retiring = retiring;

        this.direct = direct;
        this.kept = kept;
        this.general = state.struct().routine(Routine.Role.NEXT, "next");
        this.sorts = UsualEntry.of(
                        plan, ((CompletionQueue) state.queue()).result().builtIn())
                .stream()
                .sorted(Comparator.comparing((UsualEntry sort) -> endsShared(sort, retiring))
                        .thenComparing(sort -> endsSends(sort, retiring)))
                .limit(MOST_SORTS)
                .toList();
        this.usual = direct.field(new Field(
                "usual",
                I32,
                Field.Writer.POLLER,
                null,
                "Which sort of usual entry the current one is, from 1; or else 0."));
    }

    /** Every receive completes, and few sends may, so receives are tested first. */
    private static boolean endsSends(UsualEntry sort, Retiring retiring) {
        return sort.retire() != null
                && Verbs.isSend(retiring.ended(sort.retire()).queue());
    }

    private static boolean endsShared(UsualEntry sort, Retiring retiring) {
        return sort.retire() != null && retiring.ended(sort.retire()).queue().serves() != null;
    }

    /** What a poll gives by handing over to the general routine. */
    Val handOver() {
        return unusual.call();
    }

    /**
     * Adds the poll. {@code start} reads the next entry and gives its index; it is told whether the memory may be closed
     * meanwhile. {@code consume} moves past an index.
     */
    void addNext(BiFunction<Boolean, Block, Val> start, BiConsumer<Val, Block> consume) {
        List<UsualEntry> shared =
                sorts.stream().filter(sort -> endsShared(sort, retiring)).toList();
        // A routine of their own keeps shared queues out of the way of a program that has none.
        Routine rest = shared.isEmpty() || shared.size() == sorts.size()
                ? null
                : addTake("take_shared", shared, null, consume);
        Routine take = addTake(
                "take_usual", rest == null ? sorts : sorts.subList(0, sorts.size() - shared.size()), rest, consume);
        Function<Boolean, List<Op>> poll =
                mayClose -> Block.of(body -> body.give(take.call(start.apply(mayClose, body))));
        direct.addShortcut(direct.add(general.direct(), poll.apply(true)), poll.apply(false));
        add(
                unusual,
                new Block()
                        .set(usual, Val.number(0))
                        .give(general.callInstead())
                        .ops());
    }

    /** Adds a routine that takes an entry of these sorts, and leaves another to {@code rest}, or else hands it over. */
    private Routine addTake(
            String routineName, List<UsualEntry> some, @Nullable Routine rest, BiConsumer<Val, Block> consume) {
        Routine take = new Routine(routineName, Routine.Role.HELPER, BOOL);
        Val taken = take.addParameter("index", I64);
        Block tests = new Block();
        for (UsualEntry sort : some) {
            CompletionPlan.Retire retire = sort.retire();
            Block taking = retire == null
                    ? new Block()
                    : retiring.retireOr(new Op.Return(handOver()), retire, kept.at(taken), sort.ranges());
            consume.accept(taken, taking);
            taking.set(usual, number(sort)).give(TRUE);
            String name = retire == null ? "take" : "take_for_" + retire.ends().queue();
            tests.addAll(onlyFor(sort, taken, List.of(new Op.Group(name, taking.ops()))));
        }
        boolean takesAll = some.stream().anyMatch(sort -> sort.bits().isEmpty() && Exprs.is(sort.rest(), 1));
        return add(take, (takesAll ? tests : tests.give(rest == null ? handOver() : rest.call(taken))).ops());
    }

    private List<Op> onlyFor(UsualEntry sort, Val index, List<Op> taking) {
        Block rest = new Block();
        if (Exprs.is(sort.rest(), 1)) {
            rest.addAll(taking);
        } else {
            Values values = kept.at(index)
                    .values(Stream.of(sort.rest()), rest, Values.Leaves.NONE)
                    .knowing(sort.tested());
            rest.add(new Op.If(values.bool(sort.rest()), taking, List.of()));
        }
        String fields =
                sort.bits().stream().map(bits -> bits.field().name()).distinct().collect(Collectors.joining(", "));
        return kept.haveBits(sort.bits())
                .reduce((all, one) -> all.with(Sign.BOTH, one))
                .map(test -> List.<Op>of(new Op.Note(fields), new Op.If(test, rest.ops(), List.of())))
                .orElse(rest.ops());
    }

    private Val number(UsualEntry sort) {
        return Val.number(sorts.indexOf(sort) + 1L);
    }

    private Routine add(Routine routine, List<Op> body) {
        return direct.addShortcut(direct.add(routine, body), body);
    }

    /**
     * Has an accessor use what the sort tells. The direct form does so only where that leaves a constant or a plain read, since
     * it must stay short.
     */
    void shorten(Routine accessor, Expr value, Values.Leaves ended, boolean mayBeReplaced) {
        if (sorts.isEmpty() || (isPlain(value) && !mayBeReplaced)) {
            return;
        }
        Map<Expr, List<UsualEntry>> answers = new LinkedHashMap<>();
        sorts.forEach(
                sort -> answers.computeIfAbsent(Simplifier.simplify(value, sort.ranges()), unused -> new ArrayList<>())
                        .add(sort));
        if (mayBeReplaced || !answers.keySet().equals(Set.of(value))) {
            direct.addShortcut(accessor.direct(), answer(accessor, answers, ended));
        }
        answers.keySet().removeIf(known -> !isPlain(known));
        if (answers.values().stream().anyMatch(each -> each.contains(sorts.getFirst()))) {
            direct.add(accessor.direct(), answer(accessor, answers, ended));
        }
    }

    private List<Op> answer(Routine accessor, Map<Expr, List<UsualEntry>> answers, Values.Leaves ended) {
        Block body = new Block();
        answers.forEach((known, which) -> body.when(isOneOf(which), then -> {
            Values values = kept.values(Stream.of(known), then, ended);
            then.give(
                    accessor.result() == BOOL
                            ? values.bool(known)
                            : values.number(known).as(accessor.result()));
        }));
        return body.give(accessor.callInstead()).ops();
    }

    /** Likewise for an accessor that is made of several expressions, which {@code writer} gets as a sort simplifies them. */
    void shorten(Routine accessor, BiConsumer<UnaryOperator<Expr>, Block> writer) {
        Block body = new Block();
        sorts.forEach(sort -> body.when(
                isOneOf(List.of(sort)), then -> writer.accept(expr -> Simplifier.simplify(expr, sort.ranges()), then)));
        direct.addShortcut(accessor.direct(), body.give(accessor.callInstead()).ops());
    }

    private static boolean isPlain(Expr value) {
        return value instanceof Expr.Literal || value instanceof Expr.Read || value instanceof Expr.Input;
    }

    private Val isOneOf(List<UsualEntry> some) {
        return some.size() == sorts.size()
                ? usual.with(Sign.NOT_EQUAL, 0)
                : some.stream()
                        .map(sort -> usual.with(Sign.EQUAL, number(sort)))
                        .reduce((all, one) -> all.with(Sign.EITHER, one))
                        .orElseThrow();
    }
}
