package org.ringsmith.dsl.diff.rules;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * What a queue does that takes no solver to compare.
 *
 * @param changedPaths those at which the solver has found a difference
 * @param usesChanges whether a declaration that the queue uses has changed
 */
record QueueSettings(
        DeviceMatch match, QueueMatch queue, Changes changes, List<String> changedPaths, boolean usesChanges) {
    /** Adds the changes, and gives a sentence for each way in which the queue differs. */
    List<String> compare() {
        int known = changes.list().size();
        if (queue.before instanceof WorkQueue old && queue.after instanceof WorkQueue now) {
            compareFlush(old.flush(), now.flush());
            compareHeldWord(old, now);
        }
        queue.regions.pairs().forEach(region -> compareBlank(region.before(), region.after()));
        Stream<String> regions = queue.regions.pairs().stream()
                .filter(region -> region.before().kind() != region.after().kind())
                .map(region -> path(region.before().name()) + " is another kind of region");
        return Stream.concat(
                        changes.list().stream().skip(known).map(change -> change.path() + " " + change.message()),
                        regions)
                .toList();
    }

    private void compareFlush(WorkQueue.@Nullable Flush old, WorkQueue.@Nullable Flush now) {
        boolean isSame = (old == null || now == null)
                ? (old == null && now == null)
                : match.codes(old.table().codes(), now.table().codes())
                        .members
                        .joins(old.code().name(), now.code().name());
        if (!isSame) {
            changes.add(
                    ChangeKind.QUEUE_READ_CHANGED,
                    path("flush"),
                    false,
                    true,
                    queue.after.origin(),
                    "was " + flusher(old) + ", is " + flusher(now));
        }
    }

    private static String flusher(WorkQueue.@Nullable Flush flush) {
        return flush == null
                ? "left to the device"
                : "done with " + flush.table().name() + "." + flush.code().name();
    }

    /** Where that follows from a changed field or value, it is left to that change. */
    private void compareHeldWord(WorkQueue old, WorkQueue now) {
        boolean mayFollow = !changedPaths.isEmpty()
                || (usesChanges && heldWord(old).isPresent() == heldWord(now).isPresent());
        if (!mayFollow && !heldWord(old).equals(heldWord(now))) {
            String message = "stored " + heldWord(old).orElse("no word") + " last, at publish, and now "
                    + heldWord(now).orElse("no word");
            changes.add(ChangeKind.QUEUE_WRITE_CHANGED, path("entry"), false, true, now.origin(), message);
        }
    }

    private static Optional<String> heldWord(WorkQueue queue) {
        return queue.entries().stream()
                .flatMap(entry -> ExprTree.statements(entry.body()))
                .flatMap(stmt -> stmt instanceof EntryStmt.Write write ? write.assignments().stream() : Stream.empty())
                .filter(assignment -> ExprTree.contains(
                        assignment.value(), part -> part instanceof Expr.Phase || part instanceof Expr.Alone))
                .findFirst()
                .map(assignment ->
                        "the word at " + FieldText.offset(assignment.field().wordOffset()));
    }

    private void compareBlank(Region old, Region now) {
        String path = path(old.name() + ".blank");
        boolean isGone = now.blank() == null;
        if (isGone != (old.blank() == null) && changedPaths.stream().noneMatch(changed -> changed.startsWith(path))) {
            String message = isGone
                    ? "is gone, so creation no longer zeroes the record"
                    : "is new, so creation zeroes the record";
            changes.add(ChangeKind.REGION_CHANGED, path, true, true, now.origin(), message);
        }
    }

    private String path(String part) {
        return queue.before.name() + "." + part;
    }
}
