package org.ringsmith.dsl.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Spelling;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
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
            refuseOtherName(device, name);
            String hint = Spelling.hint(name, spellings, "it takes " + String.join(", ", kinds(device)));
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

    /** Explains a name that the device has, but not for a kind of request. */
    private static void refuseOtherName(Device device, String name) throws InputException {
        if (device.queues().completionQueues().stream()
                .anyMatch(queue -> queue.name().equals(name))) {
            throw new InputException(name + " is a completion queue; 'ringsmith decode' reads its entries");
        }
        List<String> members = device.queues().workQueues().stream()
                .flatMap(queue -> queue.entries().stream())
                .filter(entry -> entry.kind().families().contains(name))
                .map(entry -> entry.kind().name())
                .distinct()
                .toList();
        if (!members.isEmpty()) {
            throw new InputException(name + " is a family of requests; name one of " + String.join(", ", members));
        }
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
        return shown(device, signature, SampleSearch.settle(device, signature, Given.parse(signature, given)));
    }

    /** A request with these values that is posted, if one is found. The context's defaults give way if they must. */
    public static Optional<Shown> accepted(
            Device device, WorkQueue queue, Requests.Kind kind, Map<String, String> given) {
        try {
            Signature signature = new Signature(queue, kind);
            RequestRun run = SampleSearch.settleContextToo(device, signature, Given.parse(signature, given));
            return run.stop() == null ? Optional.of(shown(device, signature, run)) : Optional.empty();
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private static Shown shown(Device device, Signature signature, RequestRun run) throws InputException {
        Stop stop = run.stop();
        if (stop != null && stop.cause() == Stop.Cause.INPUT) {
            Span at = stop.source();
            throw new InputException("%s:%d: %s".formatted(at.file(), at.line(), run.explain(stop)));
        }
        return new Shown(
                device.name(),
                signature.queue.name(),
                signature.kind.name(),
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
