package org.ringsmith.dsl.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Spelling;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** Runs one request through a description that has no errors. */
public final class Show {
    private Show() {}

    /**
     * Runs the kind of request that a user has named, as {@code KIND} or {@code QUEUE.KIND}.
     *
     * @throws InputException if there is no such kind, or for the reasons of the other method
     */
    public static Shown request(Device device, String name, Map<String, String> given) throws InputException {
        List<Map.Entry<WorkQueue, Requests.Kind>> found = new ArrayList<>();
        List<String> spellings = new ArrayList<>();
        for (WorkQueue queue : device.queues().workQueues()) {
            for (Requests.Kind kind : queue.requests().kinds()) {
                List<String> own = List.of(kind.name(), queue.name() + "." + kind.name());
                spellings.addAll(own);
                if (own.contains(name)) {
                    found.add(Map.entry(queue, kind));
                }
            }
        }
        if (spellings.isEmpty()) {
            throw new InputException(device.name() + " has no queue that takes requests");
        }
        if (found.isEmpty()) {
            String hint = Spelling.nearest(name, spellings)
                    .map(near -> "did you mean '" + near + "'?")
                    .orElse("it takes " + String.join(", ", kinds(device)));
            throw new InputException(device.name() + " has no kind of request '" + name + "'; " + hint);
        }
        if (found.stream().anyMatch(each -> takes(each.getKey(), name))) {
            found.removeIf(each -> !takes(each.getKey(), name));
        }
        if (found.size() > 1) {
            List<String> choices = found.stream()
                    .map(each -> each.getKey().name() + "." + name)
                    .toList();
            throw new InputException("several queues have '" + name + "'; say " + String.join(" or ", choices));
        }
        return request(device, found.getFirst().getKey(), found.getFirst().getValue(), given);
    }

    /**
     * Runs a request on an empty queue, and publishes it.
     *
     * @param given values by the names of inputs, as a user spells both; the others get their defaults or samples
     * @throws InputException if a name is unknown, a value does not fit, or no queue can be created with the context
     */
    public static Shown request(Device device, WorkQueue queue, Requests.Kind kind, Map<String, String> given)
            throws InputException {
        Signature signature = new Signature(queue, kind);
        RequestRun run = SampleSearch.settle(device, signature, Given.parse(signature, given));
        Stop stop = run.stop();
        if (stop != null && stop.cause() == Stop.Cause.INPUT) {
            throw new InputException(run.explain(stop));
        }
        return new Shown(
                device.name(),
                queue.name(),
                kind.name(),
                run.inputs(),
                stop == null ? run.stores() : List.of(),
                stop == null
                        ? null
                        : new Shown.Refusal(stop.cause() == Stop.Cause.KIND, run.explain(stop), stop.source()));
    }

    /** The kinds of request that the device can take, each with its queue's name where it needs that. */
    public static List<String> kinds(Device device) {
        List<WorkQueue> queues = device.queues().workQueues();
        List<String> names = new ArrayList<>();
        for (WorkQueue queue : queues) {
            for (WorkQueue.Entry entry : queue.entries()) {
                String kind = entry.kind().name();
                boolean shared =
                        queues.stream().filter(each -> takes(each, kind)).count() > 1;
                names.add(shared ? queue.name() + "." + kind : kind);
            }
        }
        return names;
    }

    private static boolean takes(WorkQueue queue, String kind) {
        return queue.entries().stream().anyMatch(entry -> entry.kind().name().equals(kind));
    }
}
