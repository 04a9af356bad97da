package org.ringsmith.dsl.decode;

import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.decode.log.Dump;
import org.ringsmith.dsl.decode.log.Excerpt;
import org.ringsmith.dsl.decode.log.Log;
import org.ringsmith.dsl.decode.log.WordOrder;
import org.ringsmith.dsl.decode.request.Reading;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Decides for one device what each dump of an input holds, and fills the report. */
final class Examination {
    private static final int SHORTEST_DUMP_WORTH_A_NOTE = 16;
    private static final int SHORTEST_REQUEST = 16;
    private static final int ROW = 16;

    private final Device device;
    private final DecodeOptions options;

    /** Null if the user has named a work queue. */
    private final @Nullable Target target;

    private final @Nullable Slots slots;
    private final List<WorkQueue> queues;
    private final Report report;

    private Examination(Device device, DecodeOptions options) throws DecodeException {
        this.device = device;
        this.options = options;
        if (options.skip() < 0 || options.stride() < 0) {
            throw new DecodeException(
                    options.skip() < 0
                            ? "cannot skip " + options.skip() + " bytes; give 0 or more"
                            : "a stride cannot be negative; give the size of a slot");
        }
        String name = options.layout();
        List<WorkQueue> all = device.queues().workQueues();
        List<WorkQueue> named = all.stream()
                .filter(queue -> name == null
                        ? device.queues().completionQueues().isEmpty()
                        : queue.name().equalsIgnoreCase(name)
                                && device.layout(name).isEmpty())
                .toList();
        target = named.isEmpty() || (name == null && device.layouts().size() == 1) ? Target.of(device, options) : null;
        slots = target == null ? null : new Slots(target, options);
        queues = target == null ? named : target.queue() == null ? List.of() : all;
        report = new Report(options.all());
    }

    static Report of(Device device, DumpInput input, DecodeOptions options) throws DecodeException {
        return new Examination(device, options).examine(input);
    }

    private Report examine(DumpInput input) throws DecodeException {
        Log log = input.log();
        List<Dump> dumps = input.dumps(target == null ? SHORTEST_REQUEST : target.byteSize());
        byte[] raw = input.raw();
        if (raw != null && dumps.stream().noneMatch(this::isLongEnough)) {
            Excerpt excerpt = new Excerpt(raw, null);
            decode(order -> excerpt, null, new Topic(false, false, queues));
            if (report.isEmpty()) {
                throw new DecodeException(
                        report.requests().whyGivenUp().orElse("the binary input " + whyNothing(raw.length)));
            }
            return report;
        }
        boolean anyLikely = dumps.stream().anyMatch(dump -> isLongEnough(dump) && !isNumber(dump));
        for (Dump dump : dumps) {
            if (anyLikely && !options.all() && isNumber(dump)) {
                if (isLongEnough(dump)) {
                    report.note("Skipped the hex at line %d, which seems to be no dump; --all includes it."
                            .formatted(dump.line()));
                }
            } else if (isLongEnough(dump) || dump.byteSize() >= SHORTEST_DUMP_WORTH_A_NOTE) {
                dump.damage().forEach(damage -> report.note("Damaged: " + damage + "."));
                if (dump.counted()) {
                    report.note("Took the numbers before the rows at line " + dump.line()
                            + " for those of lines, and not of processes.");
                }
                decode(order -> new Excerpt(dump.bytes(order), dump), dump, Topic.of(dump.before(), device));
            }
        }
        if (target == null || target.queue() != null || options.layout() == null) {
            report.add(CodeLines.of(log.lines(), device));
        }
        if (report.isEmpty()) {
            throw new DecodeException(
                    report.requests().whyGivenUp().or(log::oddLine).orElseGet(() -> whyNothing(dumps)));
        }
        return report;
    }

    private boolean isLongEnough(Dump dump) {
        return slots == null
                ? dump.byteSize() - options.skip() >= SHORTEST_REQUEST
                : slots.holdsAnEntry(dump.byteSize());
    }

    /** A hash or an id at the end of a message. */
    private static boolean isNumber(Dump dump) {
        return dump.first().prefixed()
                && dump.first().isLoneNumber()
                && dump.pieces().size() == 1;
    }

    private void decode(Function<ByteOrder, Excerpt> excerpts, @Nullable Dump dump, Topic topic)
            throws DecodeException {
        if (target == null || slots == null) {
            addRequests(excerpts, dump, options.skip(), candidates(topic, dump));
            return;
        }
        WordOrder order = order(dump, target.layout().name(), List.of(target.layout()), slots::isPlausible);
        Excerpt asEntries = excerpts.apply(order.order());
        int length = asEntries.bytes().length;
        Boundary boundary = new Boundary(slots, queues, options, asEntries, report::note);
        int end = length;
        if (options.layout() == null) {
            if (topic.requests()
                    && queues.isEmpty()
                    && !options.all()
                    && !report.isEmpty()
                    && !boundary.holdsOnlyCompletions()) {
                report.note("Skipped the hex at line %d, which is announced as a request; --all includes it."
                        .formatted(asEntries.line()));
                return;
            }
            end = boundary.find(
                    topic, () -> excerpts.apply(requestOrder(dump, queues).order()));
        } else if (topic.requests() && !queues.isEmpty() && !boundary.holdsOnlyCompletions()) {
            report.note(
                    "The caption of " + asEntries.name() + " speaks of requests; leave out the layout to read it so.");
        }
        if (slots.holdsAnEntry(end)) {
            report.note(order.assumption());
            slots.add(asEntries, end, report);
        } else if (end == length) {
            report.note("Skipped " + asEntries.name() + ", which " + slots.tooShort(length) + ".");
        }
        if (end < length) {
            addRequests(excerpts, dump, end, candidates(topic, dump));
        }
        if (target.queue() == null && isWritten(target.layout()) && length - options.skip() > target.byteSize()) {
            report.note("To read whole requests, name their queue in place of the layout: "
                    + device.queues().workQueues().stream().map(WorkQueue::name).collect(Collectors.joining(", "))
                    + ".");
        }
    }

    /** Those that the caption names, or else the one whose error has just been dumped. */
    private List<WorkQueue> candidates(Topic topic, @Nullable Dump dump) {
        String lastFailed = dump == null ? "" : report.lastFailedQueue(dump.writer());
        List<WorkQueue> named = queues.stream().filter(topic.queues()::contains).toList();
        List<WorkQueue> failed = named.stream()
                .filter(queue -> topic.requests() && queue.name().equals(lastFailed))
                .toList();
        return !failed.isEmpty() ? failed : named.isEmpty() ? queues : named;
    }

    private void addRequests(
            Function<ByteOrder, Excerpt> excerpts, @Nullable Dump dump, int from, List<WorkQueue> candidates) {
        WordOrder order = requestOrder(dump, candidates);
        Excerpt excerpt = excerpts.apply(order.order());
        String doubt = dump == null ? "" : doubtOfRequests(dump);
        if (doubt.isEmpty()) {
            report.note(order.assumption());
            report.requests().read(excerpt, from, candidates, options.stride());
        } else {
            report.note("Skipped the requests of " + excerpt.name() + ": " + doubt + ".");
        }
    }

    private static String doubtOfRequests(Dump dump) {
        boolean ragged = dump.pieces().size() > 1 && dump.byteSize() % ROW != 0;
        return ragged ? "its rows differ in length, so one may be damaged" : dump.doubt();
    }

    private boolean isWritten(Layout layout) {
        return device.queues().workQueues().stream()
                .flatMap(queue -> queue.entries().stream())
                .flatMap(entry -> ExprTree.statements(entry.body()))
                .anyMatch(stmt -> stmt instanceof EntryStmt.Write write
                        && write.layout().name().equals(layout.name()));
    }

    private WordOrder requestOrder(@Nullable Dump dump, List<WorkQueue> candidates) {
        return order(
                dump,
                "the requests",
                device.layouts(),
                bytes -> Boundary.isRequest(candidates, bytes, options.skip(), options.stride(), Reading.Trust.LIKELY));
    }

    private WordOrder order(@Nullable Dump dump, String subject, List<Layout> layouts, Predicate<byte[]> fits) {
        ByteOrder given = options.wordOrder();
        if (dump == null || given != null) {
            return new WordOrder(Objects.requireNonNullElse(given, ByteOrder.BIG_ENDIAN), "");
        }
        return WordOrder.of(dump, subject, Target.byteOrder(layouts), fits);
    }

    private String whyNothing(List<Dump> dumps) {
        return dumps.stream()
                .max(Comparator.comparingInt(Dump::byteSize))
                .map(dump -> "the dump at line " + dump.line() + " " + whyNothing(dump)
                        + "; give all of its rows, or name another layout")
                .orElse(
                        "found no hex dump and no error code; give plain hex, the output of xxd or hexdump, or a driver's log lines");
    }

    private String whyNothing(Dump dump) {
        if (!dump.damage().isEmpty()) {
            return "is damaged: " + dump.damage().getFirst();
        }
        if (isLongEnough(dump) && !dump.doubt().isEmpty()) {
            return "is doubtful: " + dump.doubt();
        }
        return isLongEnough(dump) && dump.lineOf(0, dump.byteSize()) == 0
                ? "lacks rows, by its offsets"
                : whyNothing(dump.byteSize());
    }

    private String whyNothing(int byteSize) {
        return slots == null || slots.holdsAnEntry(byteSize) ? "holds no whole request" : slots.tooShort(byteSize);
    }
}
