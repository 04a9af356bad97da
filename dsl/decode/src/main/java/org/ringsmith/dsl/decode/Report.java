package org.ringsmith.dsl.decode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.Entry.Verdict;
import org.ringsmith.dsl.decode.log.Excerpt;
import org.ringsmith.dsl.decode.log.Writer;

/** Collects what an input holds, in the order in which it happened. */
final class Report {
    private static final int MOST_ERRORS_JOINED = 64;

    /** How many lines may lie between a dump and the message that gives its status. */
    private static final int REACH = 24;

    /** Holds bytes rather than an {@link Entry}, which is many times their size. */
    static final class Item {
        final Target target;
        final String place;
        final Excerpt excerpt;
        final String caption;
        final Verdict verdict;
        final String status;
        final String doubt;
        private final byte[] bytes;
        private final byte @Nullable [] second;

        Item(String place, Excerpt excerpt, String caption, Entry entry, String doubt) {
            this.target = entry.target();
            this.place = place;
            this.excerpt = excerpt;
            this.caption = caption;
            this.bytes = entry.bytes();
            this.second = entry.second();
            this.verdict = doubt.isEmpty() ? entry.verdict() : Verdict.DOUBTFUL;
            this.status = doubt.isEmpty() ? entry.status().orElse("") : "";
            this.doubt = doubt;
        }

        Entry entry() {
            return new Entry(target, bytes, second);
        }
    }

    private final boolean all;
    private final List<Item> items = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final DumpedRequests requests = new DumpedRequests(this::note);
    private final List<CodeLines.Explained> codes = new ArrayList<>();
    private final Map<Writer, String> failedQueues = new HashMap<>();
    private Writer lastToFail = Writer.UNKNOWN;

    Report(boolean all) {
        this.all = all;
    }

    /** {@code doubt} says why the entry gets no verdict, or is empty. */
    void add(String place, Excerpt excerpt, String caption, Entry entry, String doubt) {
        Item item = new Item(place, excerpt, caption, entry, doubt);
        items.add(item);
        Poll.Ended ended = entry.poll().ended();
        if (item.verdict == Verdict.ERROR && ended != null) {
            lastToFail = excerpt.writer();
            failedQueues.put(lastToFail, ended.statement().queue());
        }
    }

    /** For each entry, the nearest line that only repeats its status is left out. */
    void add(List<CodeLines.Explained> lines) {
        Map<String, TreeSet<Integer>> kept = new HashMap<>();
        lines.forEach(each -> kept.computeIfAbsent(each.status(), any -> new TreeSet<>())
                .add(each.line().number()));
        for (Item item : items) {
            TreeSet<Integer> alike = all || item.status.isEmpty() ? null : kept.get(item.status);
            int line = item.excerpt.line();
            if (alike != null) {
                alike.subSet(line - REACH, line + REACH).stream()
                        .min(Comparator.comparingInt(other -> Math.abs(other - line)))
                        .ifPresent(alike::remove);
            }
        }
        lines.stream()
                .filter(each -> Objects.requireNonNull(kept.get(each.status()))
                        .remove(each.line().number()))
                .forEach(codes::add);
    }

    void note(String note) {
        if (!note.isEmpty()) {
            notes.add(note);
        }
    }

    boolean showsAll() {
        return all;
    }

    List<Item> items() {
        return items;
    }

    List<CodeLines.Explained> codes() {
        return codes;
    }

    Set<String> notes() {
        return notes;
    }

    DumpedRequests requests() {
        return requests;
    }

    /** The queue of this writer's last error, or empty. */
    String lastFailedQueue(Writer writer) {
        return failedQueues.getOrDefault(
                writer, writer.isOtherThan(lastToFail) ? "" : failedQueues.getOrDefault(lastToFail, ""));
    }

    boolean isEmpty() {
        return holdsOnlyCodes() && codes.isEmpty();
    }

    boolean holdsOnlyCodes() {
        return items.isEmpty() && requests.all().isEmpty();
    }

    /** How well the first few things of each sort suit the device. */
    Suitability suitability() {
        return Suitability.of(
                items.stream().limit(Suitability.MOST_JUDGED).map(Item::entry).toList(), requests.all(), codes);
    }

    /** The requests that may be those of each failure, for as many as are worth the search. Errors go before flushes. */
    Map<Item, DumpedRequests.Candidates> joins() {
        if (requests.all().isEmpty()) {
            return Map.of();
        }
        Set<Writer> writers = items.stream().map(item -> item.excerpt.writer()).collect(Collectors.toSet());
        return items.stream()
                .filter(item -> item.verdict == Verdict.ERROR
                        || item.verdict == Verdict.FLUSHED
                        || item.verdict == Verdict.OTHER)
                .sorted(Comparator.comparing(item -> item.verdict))
                .limit(MOST_ERRORS_JOINED)
                .collect(Collectors.toMap(
                        item -> item, item -> requests.of(item.entry(), item.excerpt, nextLine(item), writers)));
    }

    private int nextLine(Item item) {
        return items.stream()
                .filter(other -> other.excerpt.writer().equals(item.excerpt.writer()))
                .mapToInt(other -> other.excerpt.line())
                .filter(line -> line > item.excerpt.line())
                .min()
                .orElse(Integer.MAX_VALUE);
    }
}
