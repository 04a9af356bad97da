package org.ringsmith.dsl.diff.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/**
 * The result of a diff.
 *
 * @param before the old version's label
 * @param changes those of one declaration stand together
 * @param queues every queue of either version
 * @param layouts every layout of the devices that were compared, changed or not
 * @param unusedAcceptances the entries of a list of accepted breaks that match no break
 */
public record Report(
        String before,
        String after,
        List<Change> changes,
        List<QueueVerdict> queues,
        List<LayoutPair> layouts,
        List<String> unusedAcceptances) {

    /**
     * A layout in both versions; one of them is null if it was added or removed.
     *
     * @param fields the new field that each old one became
     */
    public record LayoutPair(
            String device,
            @Nullable Layout before,
            @Nullable Layout after,
            Supplier<Map<Field, Field>> fields) {
        /** As a {@linkplain Change#declaration() change} names it. */
        public String name() {
            return Objects.requireNonNull(before != null ? before : after).name();
        }
    }

    /** Whether there is a break of the wire format that is not accepted. */
    public boolean breaksWire() {
        return changes.stream().anyMatch(Change::fails);
    }

    /** Whether the budget ran out somewhere, so that a break may have gone unseen. */
    public boolean isUndecided() {
        return queues.stream().anyMatch(queue -> !queue.undecided().isEmpty());
    }

    public Report accepting(Acceptances acceptances) {
        List<Change> marked = changes.stream().map(acceptances::apply).toList();
        return new Report(before, after, marked, queues, layouts, acceptances.unusedBy(changes));
    }

    /** As in {@code 3 changes: 1 breaks the wire format, 2 break source code.} */
    public String summary() {
        long open =
                queues.stream().filter(queue -> !queue.undecided().isEmpty()).count();
        if (open == 0) {
            return changes.isEmpty() ? "No changes." : counts();
        }
        return (changes.isEmpty() ? "" : counts() + " ") + "Undecided: the budget ran out on " + open
                + (open == 1 ? " queue" : " queues") + ", which may hide a break.";
    }

    private String counts() {
        long wire = changes.stream()
                .filter(change -> change.wire() == Verdict.BREAKING)
                .count();
        long accepted =
                changes.stream().filter(change -> !change.accepted().isEmpty()).count();
        long source = changes.stream()
                .filter(change -> change.source() == Verdict.BREAKING)
                .count();
        return changes.size() + (changes.size() == 1 ? " change: " : " changes: ")
                + breaks(wire) + " the wire format" + (accepted == 0 ? "" : " (" + accepted + " accepted)")
                + ", " + breaks(source) + " source code.";
    }

    private static String breaks(long count) {
        return count == 0 ? "none breaks" : count == 1 ? "1 breaks" : count + " break";
    }

    /** The changes under headings, one for each declaration; it names the devices if the report has several. */
    public Map<String, List<Change>> sections() {
        boolean several = layouts.stream()
                        .map(LayoutPair::device)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .count()
                > 1;
        Map<String, List<Change>> sections = new LinkedHashMap<>();
        for (Change change : changes) {
            boolean named =
                    several && !change.devices().isEmpty() && !change.devices().contains(change.path());
            String heading = change.declaration() + (named ? " in " + String.join(", ", change.devices()) : "");
            sections.computeIfAbsent(heading, key -> new ArrayList<>()).add(change);
        }
        return sections;
    }

    /** A queue's name, with its device if the report has several. */
    public String nameOf(QueueVerdict queue) {
        return queue.queue()
                + (queues.stream().anyMatch(other -> !other.device().equals(queue.device()))
                        ? " in " + queue.device()
                        : "");
    }

    /** Whether a change shows this queue's example already. */
    public boolean showsExampleOf(QueueVerdict queue) {
        return changes.stream()
                .anyMatch(change -> change.example() != null
                        && change.devices().contains(queue.device())
                        && queue.reason().startsWith(change.path() + " "));
    }

    /** For a terminal. */
    public String text() {
        return TextReport.of(this);
    }

    /** For a pull request. */
    public String markdown() {
        return MarkdownReport.of(this);
    }

    public String json() {
        return JsonReport.of(this);
    }
}
