package org.ringsmith.dsl.diff.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a queue does the same in both versions, for all inputs.
 *
 * @param queue its old name, if it had one
 * @param reason for one that differs, a sentence about one difference; else empty
 * @param example for one that differs, unless the declarations themselves show that
 * @param undecided the places that the budget did not suffice for; one that differs may have some too
 */
public record QueueVerdict(
        String device,
        String queue,
        String reason,
        @Nullable Example example,
        List<String> undecided) {
    public static QueueVerdict byDeclaration(String device, String queue, String reason) {
        return new QueueVerdict(device, queue, queue + " " + reason, null, List.of());
    }

    public boolean differs() {
        return !reason.isEmpty();
    }

    /** {@code same}, {@code differs} or {@code undecided}. */
    public String id() {
        return differs() ? "differs" : undecided.isEmpty() ? "same" : "undecided";
    }

    /** What follows the verdict in a report; empty for a queue that is the same. */
    public String explanation() {
        String open = undecided.isEmpty() ? "" : "the budget ran out at " + Change.listed(undecided);
        return differs() ? Change.withExample(reason, example) + (open.isEmpty() ? "" : "; " + open) : open;
    }
}
