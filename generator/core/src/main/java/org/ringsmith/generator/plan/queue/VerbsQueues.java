package org.ringsmith.generator.plan.queue;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * The queues that code which does not know the device gets: the first send queue, with the first receive queues that
 * complete on the same kind of queue.
 *
 * @param recv none if the device has no receive queue
 */
public record VerbsQueues(
        Ledger send, @Nullable Ledger recv, @Nullable Ledger shared, CompletionQueue completions) {
    public static Optional<VerbsQueues> of(Queues queues, Collection<Ledger> ledgers) {
        return queues.completionQueues().stream()
                .filter(completions -> completions.result().builtIn())
                .flatMap(completions -> on(completions, ledgers).stream())
                .findFirst();
    }

    private static Optional<VerbsQueues> on(CompletionQueue completions, Collection<Ledger> ledgers) {
        Ledger send = first(ledgers, queue -> Verbs.isSend(queue) && queue.serves() == null, completions);
        Ledger recv = first(ledgers, VerbsQueues::isOwnRecv, completions);
        if (send == null || (recv == null && ledgers.stream().anyMatch(ledger -> isOwnRecv(ledger.queue())))) {
            return Optional.empty();
        }
        String context = send.queue().context().name();
        Ledger shared = first(
                ledgers,
                queue -> Verbs.isRecv(queue)
                        && queue.serves() != null
                        && queue.serves().name().equals(context),
                completions);
        return Optional.of(new VerbsQueues(send, recv, shared, completions));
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
