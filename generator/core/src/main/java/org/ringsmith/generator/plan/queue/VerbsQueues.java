package org.ringsmith.generator.plan.queue;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * The queues that code which does not know the device gets: the first send queue, with the first receive queues that
 * complete on the same kind of queue, or else on another.
 *
 * @param send none if the device only receives
 * @param recv none if the device has no receive queue
 */
public record VerbsQueues(
        @Nullable Ledger send,
        @Nullable Ledger recv,
        @Nullable Ledger shared,
        CompletionQueue completions,
        CompletionQueue recvCompletions) {
    public static Optional<VerbsQueues> of(Queues queues, Collection<Ledger> ledgers) {
        List<CompletionQueue> kinds = queues.completionQueues().stream()
                .filter(completions -> completions.result().builtIn())
                .toList();
        Stream<VerbsQueues> onOneKind = kinds.stream().flatMap(both -> on(both, both, ledgers).stream());
        Stream<VerbsQueues> onTwoKinds = kinds.stream()
                .flatMap(sends -> kinds.stream().flatMap(receives -> on(sends, receives, ledgers).stream()));
        return Stream.concat(onOneKind, onTwoKinds).findFirst();
    }

    public boolean hasTwoKindsOfCq() {
        return !completions.name().equals(recvCompletions.name());
    }

    /** The work queue whose context is the QP's. */
    public Ledger leading() {
        return send != null ? send : Objects.requireNonNull(recv);
    }

    private static Optional<VerbsQueues> on(
            CompletionQueue sends, CompletionQueue receives, Collection<Ledger> ledgers) {
        Ledger send = first(ledgers, VerbsQueues::isOwnSend, sends);
        Ledger recv = first(ledgers, VerbsQueues::isOwnRecv, receives);
        if ((send == null && (recv == null || has(ledgers, VerbsQueues::isOwnSend)))
                || (recv == null && has(ledgers, VerbsQueues::isOwnRecv))) {
            return Optional.empty();
        }
        Ledger shared = send == null ? null : first(ledgers, queue -> isRecvFor(queue, send.queue()), receives);
        return Optional.of(new VerbsQueues(send, recv, shared, sends, receives));
    }

    private static boolean has(Collection<Ledger> ledgers, Predicate<WorkQueue> role) {
        return ledgers.stream().map(Ledger::queue).anyMatch(role);
    }

    private static boolean isRecvFor(WorkQueue queue, WorkQueue send) {
        return Verbs.isRecv(queue)
                && queue.serves() != null
                && queue.serves().name().equals(send.context().name());
    }

    private static boolean isOwnSend(WorkQueue queue) {
        return Verbs.isSend(queue) && queue.serves() == null;
    }

    private static boolean isOwnRecv(WorkQueue queue) {
        return Verbs.isRecv(queue) && queue.serves() == null;
    }

    private static @Nullable Ledger first(
            Collection<Ledger> ledgers, Predicate<WorkQueue> role, CompletionQueue completions) {
        return ledgers.stream()
                .filter(ledger -> role.test(ledger.queue()))
                .filter(ledger -> ledger.ender()
                        .map(ender -> ender.name().equals(completions.name()))
                        .orElse(true))
                .findFirst()
                .orElse(null);
    }
}
