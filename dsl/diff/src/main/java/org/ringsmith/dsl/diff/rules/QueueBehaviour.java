package org.ringsmith.dsl.diff.rules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.search.Outcome;
import org.ringsmith.dsl.diff.search.OutcomeDiff;
import org.ringsmith.dsl.diff.search.Refusal;
import org.ringsmith.dsl.diff.search.Sample;
import org.ringsmith.dsl.diff.search.Search;
import org.ringsmith.dsl.diff.search.Trial;
import org.ringsmith.dsl.diff.search.TrialRun;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * What queues write, read and refuse. Both versions are run on the same inputs, so how the text is arranged plays no
 * part, and each difference has an example that shows it.
 */
final class QueueBehaviour implements Rule {
    private static final Pairing<Variable> NO_ARGUMENTS = Pairing.ofVariables(List.of(), List.of());

    @Override
    public void find(DeviceMatch match, Changes changes) {
        Set<String> brokenMaps = Stream.concat(
                        match.before.maps().stream().map(Mapping::name),
                        match.before.errors().stream().map(ErrorTable::name))
                .filter(changes::breaksWire)
                .collect(Collectors.toSet());
        Set<Place> reported = new HashSet<>();
        for (Pairing.Pair<Queue> pair : match.queues.pairs()) {
            if (!Alike.equal(pair.before(), pair.after())) {
                new Comparison(match, match.queue(pair), brokenMaps).run(changes, reported);
            }
        }
    }

    /** The first difference that was seen at a path, and the kinds of request that have one there. */
    private record Found(OutcomeDiff.Difference first, Set<String> requests) {}

    private record Place(ChangeKind kind, String path) {}

    private static final class Comparison {
        private final DeviceMatch match;
        private final QueueMatch queue;
        private final Set<String> brokenMaps;
        private final boolean isSetUpAlike;
        private final Map<Place, Found> found = new LinkedHashMap<>();
        private List<Sample> contexts = List.of();

        Comparison(DeviceMatch match, QueueMatch queue, Set<String> brokenMaps) {
            this.match = match;
            this.queue = queue;
            this.brokenMaps = brokenMaps;
            isSetUpAlike = Alike.equal(queue.before.context(), queue.after.context())
                    && Alike.equal(queue.before.rings(), queue.after.rings());
        }

        void run(Changes changes, Set<Place> reported) {
            compareCreation();
            if (contexts.isEmpty() && !changes.breaksWire(queue.before.context().name())) {
                String text = "has changed, and no context was found from which both versions can be created";
                add(
                        new Place(ChangeKind.QUEUE_RESTRICTED, queue.before.name()),
                        "",
                        new OutcomeDiff.Difference(ChangeKind.QUEUE_RESTRICTED, "", text, List.of()));
            }
            for (Pairing.Pair<WorkQueue.Entry> entry : queue.entries.pairs()) {
                Requests.Kind kind = entry.before().kind();
                Pairing<Variable> operands = Pairing.ofVariables(
                        kind.operands(), entry.after().kind().operands());
                compare(
                        "entry",
                        kind.name(),
                        operands,
                        entry.before(),
                        entry.after(),
                        (run, each) -> run.post(each.body()));
            }
            if (queue.before instanceof WorkQueue old && queue.after instanceof WorkQueue now) {
                compareFlush(old.flush(), now.flush());
            }
            if (queue.before instanceof CompletionQueue old && queue.after instanceof CompletionQueue now) {
                compare("entry", "", NO_ARGUMENTS, old, now, (run, each) -> run.note("when", each.when()));
                compare("entry", "", NO_ARGUMENTS, old.body(), now.body(), TrialRun::execute);
                compare("blank", "", NO_ARGUMENTS, blank(old), blank(now), TrialRun::execute);
            }
            compare("publish", "", NO_ARGUMENTS, queue.before.publish(), queue.after.publish(), TrialRun::execute);
            for (Pairing.Pair<Action> action : queue.actions.pairs()) {
                Action old = action.before();
                Pairing<Variable> parameters =
                        Pairing.ofVariables(old.parameters(), action.after().parameters());
                compare(old.name(), "", parameters, old, action.after(), (run, each) -> run.execute(each.body()));
            }
            // Queues that share a context would each report its rules.
            found.forEach((place, what) -> {
                if (reported.add(place)) {
                    report(place, what, changes);
                }
            });
        }

        private static List<EntryStmt> blank(CompletionQueue queue) {
            return List.of(new EntryStmt.Write(queue.entry(), queue.blank()));
        }

        private void compareCreation() {
            String context = queue.before.context().name();
            Consumer<TrialRun> creation = run -> {
                run.create();
                run.noteRings();
            };
            contexts = search(NO_ARGUMENTS, creation, creation, difference -> {
                boolean isRing = !difference.subject().isEmpty();
                if (!isRing) {
                    add(new Place(difference.kind(), context), "", difference);
                } else if (queue.rings
                        .ofOld(difference.subject().split("\\.", 2)[0])
                        .isPresent()) {
                    add(
                            new Place(ChangeKind.RING_CHANGED, queue.before.name() + "." + difference.subject()),
                            "",
                            difference);
                }
            });
            for (Context.Value old : queue.before.context().values()) {
                for (Context.Value now : queue.after.context().values()) {
                    if (queue.context.joins(old.name(), now.name())
                            && old.fallback() != null
                            && now.fallback() != null) {
                        search(
                                NO_ARGUMENTS,
                                run -> run.note("default", old.fallback()),
                                run -> run.note("default", now.fallback()),
                                difference -> add(
                                        new Place(ChangeKind.CONTEXT_CHANGED, context + "." + old.name() + ".default"),
                                        "",
                                        difference));
                    }
                }
            }
        }

        private void compareFlush(WorkQueue.@Nullable Flush old, WorkQueue.@Nullable Flush now) {
            Place place = new Place(ChangeKind.QUEUE_READ_CHANGED, queue.before.name() + ".flush");
            boolean sameCode = (old == null || now == null)
                    ? (old == null && now == null)
                    : match.codes(old.table().codes(), now.table().codes())
                            .members
                            .joins(old.code().name(), now.code().name());
            if (!sameCode) {
                String text = "was " + flusher(old) + ", is " + flusher(now);
                add(place, "", new OutcomeDiff.Difference(place.kind(), "", text, List.of()));
            }
            if (old != null && now != null) {
                compare("flush", "", queue.operands, old.when(), now.when(), (run, when) -> run.note("when", when));
            }
        }

        private static String flusher(WorkQueue.@Nullable Flush flush) {
            return flush == null
                    ? "left to the device"
                    : "done with " + flush.table().name() + "." + flush.code().name();
        }

        private <T> void compare(
                String part, String request, Pairing<Variable> arguments, T old, T now, BiConsumer<TrialRun, T> steps) {
            if (isSetUpAlike && Alike.equal(old, now)) {
                return;
            }
            String path = queue.before.name() + "." + part;
            search(
                    arguments,
                    run -> steps.accept(created(run), old),
                    run -> steps.accept(created(run), now),
                    difference -> {
                        String subject = difference.subject().isEmpty() ? "" : "." + difference.subject();
                        add(new Place(difference.kind(), path + subject), request, difference);
                    });
        }

        /** Only queues that both versions can create are compared in what they do. */
        private static TrialRun created(TrialRun run) {
            try {
                run.create();
                return run;
            } catch (Refusal refusal) {
                throw Refusal.explained();
            }
        }

        /** Returns the samples that both versions accepted. */
        private List<Sample> search(
                Pairing<Variable> arguments,
                Consumer<TrialRun> old,
                Consumer<TrialRun> now,
                Consumer<OutcomeDiff.Difference> sink) {
            Search search = new Search();
            List<Sample> accepted = new ArrayList<>();
            search.run(contexts, sample -> {
                Trial trial = new Trial(match, queue, arguments, brokenMaps, search, sample);
                Outcome was = new TrialRun(trial, false).run(old);
                Outcome is = new TrialRun(trial, true).run(now);
                new OutcomeDiff(trial, was, is).find().forEach(sink);
                if (was.refusal == null && is.refusal == null) {
                    accepted.add(sample);
                }
            });
            return accepted;
        }

        private void add(Place place, String request, OutcomeDiff.Difference difference) {
            Found known = found.computeIfAbsent(place, key -> new Found(difference, new LinkedHashSet<>()));
            if (!request.isEmpty()) {
                known.requests().add(request);
            }
        }

        private void report(Place place, Found what, Changes changes) {
            List<String> example = new ArrayList<>();
            Set<String> requests = what.requests();
            if (requests.size() > 1) {
                example.add(requests.iterator().next());
            }
            if (!what.first().example().isEmpty()) {
                example.add(what.first().example());
            }
            boolean all = requests.size() > 1
                    && requests.size() == queue.entries.pairs().size();
            String message = what.first().text()
                    + (example.isEmpty() ? "" : " (example: " + String.join(", ", example) + ")")
                    + (requests.isEmpty() || queue.entries.pairs().size() == 1
                            ? ""
                            : "; in " + (all ? "every request" : Change.listed(requests)));
            boolean isContext = !(place.path() + ".").startsWith(queue.before.name() + ".");
            Origin origin = isContext ? queue.after.context().origin() : queue.after.origin();
            changes.add(place.kind(), place.path(), place.kind() == ChangeKind.QUEUE_EXTENDED, true, origin, message);
        }
    }
}
