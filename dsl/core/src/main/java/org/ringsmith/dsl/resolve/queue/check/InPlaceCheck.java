package org.ringsmith.dsl.resolve.queue.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.StoredBits;

/** Checks that a request, as the host has posted it, does not look like the completion that will replace it. */
final class InPlaceCheck {
    private InPlaceCheck() {}

    static void check(CompletionQueue queue, Queues model, QueueParts parts, Reporter reporter) {
        CompletionQueue.InPlace place = queue.inPlace();
        Expr when = queue.when();
        if (place == null || when == null) {
            return;
        }
        WorkQueue work = model.workQueue(place.queue());
        QueueParts.Ending ending = parts.sibling(work.name()).ending;
        // Where requests end in any order, the next completion may lie over any slot of one.
        boolean anySlot = work.ring().maxSpan() > 1
                && (place.lastSlot() || (ending != null && !ending.mode().isInOrder()));
        List<EntryStmt> posted = new ArrayList<>();
        work.entries().forEach(entry -> collect(entry.body(), anySlot, posted));
        Facts facts = parts.facts(null);
        Span test = reporter.span(Objects.requireNonNull(parts.entry).getCondition());
        long slot = Math.max(facts.of(work.ring().slotSize()).min().longValue(), Long.BYTES);
        for (EntryStmt stmt : posted) {
            // One write may fill several slots.
            long size = anySlot && stmt instanceof EntryStmt.Write write
                    ? write.layout().byteSize()
                    : 1;
            List<Expr> laps = Stream.of(0, 1)
                    .flatMap(lap -> {
                        StoredBits bits = bits(stmt, lap);
                        return Stream.iterate(0L, start -> start < size, start -> start + slot)
                                .map(start -> bits.read(Laps.on(lap, when), start));
                    })
                    .toList();
            if (!laps.stream().allMatch(facts::isFalse)) {
                boolean certain = laps.stream().anyMatch(facts::isTrue);
                reporter.report(Finding.of(
                                certain ? QueueCode.BAD_WHEN : QueueCode.LOOSE_WHEN,
                                test,
                                "a request of '%s' %s this as it is posted, before the device has seen it"
                                        .formatted(work.name(), certain ? "passes" : "may pass"))
                        .withHelp("test bits that each request sets to a constant, or to its phase")
                        .withRelated(work.sites().of(stmt), "the request's bytes"));
                return;
            }
        }
    }

    private static StoredBits bits(EntryStmt stmt, int lap) {
        return stmt instanceof EntryStmt.Write write
                ? new StoredBits(write.assignments(), write.layout().byteSize(), lap)
                : new StoredBits(List.of(), 0, lap);
    }

    /** Adds what may start the entry, or all that it appends. Says whether something is sure to be appended. */
    private static boolean collect(List<EntryStmt> body, boolean all, List<EntryStmt> posted) {
        for (EntryStmt stmt : body) {
            boolean appends = switch (stmt) {
                case EntryStmt.If branch -> {
                    boolean then = collect(branch.then(), all, posted);
                    yield collect(branch.otherwise(), all, posted) && then;
                }
                case EntryStmt.For loop -> {
                    collect(loop.body(), all, posted);
                    yield false;
                }
                default -> (stmt instanceof EntryStmt.Write || stmt instanceof EntryStmt.Copy) && posted.add(stmt);
            };
            if (appends && !all) {
                return true;
            }
        }
        return false;
    }
}
