package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.Form;

/**
 * Tries a reader before it is generated. Whether a guess always encodes to the bytes that it was read from depends on all
 * that the description computes and requires, so this looks for a request of which it does not, or whose first slots
 * pass for a whole request. A reader that fails on one would throw at its user.
 */
final class Rehearsal {
    private static final int REQUESTS = 600;
    private static final int FEWEST_OF_A_FORM = 8;
    private static final int MOST_OF_A_FORM = 200;

    /** A very long entry gets fewer requests, so that they hold no more parts of expressions than this. */
    private static final int MOST_PARTS = 50_000;

    /** The queue refuses many of the requests that are made up. */
    private static final int TRIES_FOR_EACH = 5;

    /** So many of the forms that are tried earlier are held against each entry, on average. */
    private static final int RIVALS = 3;

    private final WorkQueue queue;
    private final TrialInputs inputs;

    /** The counters that entries hold, and the kinds that they ask about. A reader must not lose track of either. */
    private final List<Expr> counters;

    private final List<String> followed;

    /**
     * One form of one kind of request.
     *
     * @param searched whether the reader tries each length of its list
     */
    record Subject(Requests.Kind kind, Form form, List<EntryStmt> statements, Guess guess, boolean searched) {}

    private Rehearsal(WorkQueue queue) {
        this.queue = queue;
        this.inputs = new TrialInputs(queue);
        this.counters = queue.entries().stream()
                .flatMap(entry -> ExprTree.statements(entry.body()))
                .filter(stmt -> !(stmt instanceof EntryStmt.Advance))
                .flatMap(stmt -> ExprTree.expressions(stmt).stream())
                .flatMap(ExprTree::parts)
                .filter(Expr.CounterValue.class::isInstance)
                .distinct()
                .toList();
        this.followed = Batching.followed(queue);
    }

    /** The subjects stand in the order in which the reader tries them. */
    static void run(WorkQueue queue, List<Subject> subjects) throws NotInvertible {
        Rehearsal rehearsal = new Rehearsal(queue);
        int requests = Math.clamp(REQUESTS / Math.max(subjects.size(), 1), FEWEST_OF_A_FORM, MOST_OF_A_FORM);
        for (int i = 0; i < subjects.size(); i++) {
            long parts = 1 + ExprTree.parts(subjects.get(i).statements()).count();
            rehearsal.run(subjects.get(i), subjects.subList(0, i), Math.clamp(MOST_PARTS / parts, 1, requests));
        }
    }

    private void run(Subject subject, List<Subject> earlier, int requests) throws NotInvertible {
        TrialRequest accepted = null;
        boolean wasRefused = false;
        for (int tried = 0, checked = 0; checked < requests && tried < TRIES_FOR_EACH * requests; tried++) {
            TrialRequest request =
                    inputs.request(subject.kind(), subject.form()).orElse(null);
            if (request == null) {
                return;
            }
            Optional<TrialEntry> entry = TrialEntry.of(
                    wasRefused && accepted != null ? inputs.crossed(request, accepted) : request, subject.statements());
            wasRefused = entry.isEmpty();
            if (entry.isPresent()) {
                accepted = entry.get().request();
                check(entry.get(), subject, earlier);
                checked++;
            }
        }
    }

    private void check(TrialEntry entry, Subject subject, List<Subject> earlier) throws NotInvertible {
        if (!isReadBack(entry, subject)) {
            throw new NotInvertible("some entries of " + subject.kind().name()
                    + " show too little to find a request with the same bytes");
        }
        boolean leavesTraces = !counters.isEmpty()
                || !followed.isEmpty()
                || spans(entry.request()).stream()
                                .mapToInt(BigInteger::intValue)
                                .sum()
                        > 1;
        if (leavesTraces
                && rivals(entry.request(), subject, earlier)
                        .anyMatch(rival -> rival.passesFor(entry) && !leaveTheSame(rival, entry))) {
            throw new NotInvertible("some entries of " + subject.kind().name()
                    + " start like those of a shorter request, or of one that is counted otherwise");
        }
    }

    private boolean isReadBack(TrialEntry entry, Subject subject) {
        TrialRequest request = entry.request();
        int count =
                !subject.searched() ? 0 : subject.form() == Form.INLINE ? request.bytes.size() : request.items.size();
        // Running the statements again moves the counters, so each run has a request of its own.
        return IntStream.iterate(count, fewer -> fewer >= 0, fewer -> fewer - 1)
                .boxed()
                .flatMap(tried -> TrialEntry.of(request.copy(subject.kind(), subject.form()), rewound(subject)).stream()
                        .flatMap(again -> TrialGuess.of(again.request(), subject, tried).stream()))
                .flatMap(guessed -> TrialEntry.of(guessed, subject.statements()).stream())
                .anyMatch(guessed -> guessed.passesFor(entry) && leaveTheSame(guessed, entry));
    }

    /** The statements without those that move counters. */
    private static List<EntryStmt> rewound(Subject subject) {
        return subject.statements().stream()
                .filter(stmt -> !(stmt instanceof EntryStmt.Advance))
                .toList();
    }

    /** The entries of requests that the reader may try first: with a shorter list, an operand less, or of another kind. */
    private Stream<TrialEntry> rivals(TrialRequest request, Subject subject, List<Subject> earlier) {
        TrialRequest shorter = request.copy(subject.kind(), subject.form());
        List<?> list = shorter.items.isEmpty() ? shorter.bytes : shorter.items;
        list.subList(inputs.oneIn(2) ? Math.max(list.size() - 1, 0) : list.size() / 2, list.size())
                .clear();
        TrialRequest plainer = request.copy(subject.kind(), subject.form());
        if (!subject.kind().operands().isEmpty()) {
            plainer.operands.remove(inputs.oneOf(subject.kind().operands()).name());
        }
        return Stream.concat(
                Stream.of(shorter, plainer).flatMap(rival -> TrialEntry.of(rival, subject.statements()).stream()),
                earlier.stream()
                        .filter(other -> inputs.oneIn(Math.ceilDiv(earlier.size(), RIVALS)))
                        .flatMap(other ->
                                TrialEntry.of(request.copy(other.kind(), other.form()), other.statements()).stream()));
    }

    /** Whether the reader would go on from the same place, and knowing the same, after either. */
    private boolean leaveTheSame(TrialEntry one, TrialEntry other) {
        TrialRequest first = one.request();
        TrialRequest second = other.request();
        return spans(first).equals(spans(second))
                && counters.stream().allMatch(counter -> first.value(counter).equals(second.value(counter)))
                && followed.stream()
                        .allMatch(kind -> kind.equals(first.kind.name()) == kind.equals(second.kind.name()));
    }

    private List<BigInteger> spans(TrialRequest request) {
        return queue.rings().stream().map(request::span).toList();
    }
}
