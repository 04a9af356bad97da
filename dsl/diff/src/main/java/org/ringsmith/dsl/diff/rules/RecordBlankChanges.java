package org.ringsmith.dsl.diff.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.search.Outcome;
import org.ringsmith.dsl.diff.search.OutcomeDiff;
import org.ringsmith.dsl.diff.search.Search;
import org.ringsmith.dsl.diff.search.Trial;
import org.ringsmith.dsl.diff.search.TrialRun;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;

/** The first values of records. One that has no {@code blank} counts as zeros, as new memory holds them. */
final class RecordBlankChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        for (Pairing.Pair<Queue> pair : match.queues.pairs()) {
            if (!Alike.equal(pair.before(), pair.after())) {
                QueueMatch queue = match.queue(pair);
                queue.regions.pairs().forEach(regions -> compare(match, queue, regions, changes));
            }
        }
    }

    private static void compare(DeviceMatch match, QueueMatch queue, Pairing.Pair<Region> regions, Changes changes) {
        Region old = regions.before();
        Region now = regions.after();
        if (old.blank() == null && now.blank() == null) {
            return;
        }
        String path = queue.before.name() + "." + old.name() + ".blank";
        Map<String, OutcomeDiff.Difference> found = differences(match, queue, old, now);
        found.forEach((subject, difference) -> changes.add(
                ChangeKind.QUEUE_WRITE_CHANGED,
                subject.isEmpty() ? path : path + "." + subject,
                false,
                true,
                now.origin(),
                difference.text()
                        + (difference.example().isEmpty() ? "" : " (example: " + difference.example() + ")")));
        if (found.isEmpty() && (old.blank() == null || now.blank() == null)) {
            String message = now.blank() == null
                    ? "is gone, so creation no longer zeroes the record"
                    : "is new, so creation zeroes the record";
            changes.add(ChangeKind.REGION_CHANGED, path, true, true, now.origin(), message);
        }
    }

    /** The first difference that is seen in each field, on contexts from which both versions can be created. */
    private static Map<String, OutcomeDiff.Difference> differences(
            DeviceMatch match, QueueMatch queue, Region old, Region now) {
        Map<String, OutcomeDiff.Difference> found = new LinkedHashMap<>();
        Search search = new Search();
        search.run(List.of(), sample -> {
            Trial trial = new Trial(match, queue, Pairing.ofVariables(List.of(), List.of()), Set.of(), search, sample);
            Outcome was = created(new TrialRun(trial, false), old);
            Outcome is = created(new TrialRun(trial, true), now);
            if (was.refusal == null && is.refusal == null) {
                new OutcomeDiff(trial, was, is).find().forEach(each -> found.putIfAbsent(each.subject(), each));
            }
        });
        return found;
    }

    private static Outcome created(TrialRun interpreter, Region region) {
        return interpreter.run(run -> {
            run.create();
            run.execute(List.of(region.firstValue()));
        });
    }
}
