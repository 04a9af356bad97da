package org.ringsmith.dsl.decode;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * What the messages before a dump say that it holds.
 *
 * @param queues those whose requests it may hold
 */
record Topic(boolean requests, boolean completions, List<WorkQueue> queues) {
    /** What any driver calls them. The names of a device's own rings and queues count too. */
    private static final Set<String> REQUESTS = Set.of("wqe", "wqes", "sqe", "rqe");

    private static final Set<String> QUEUES = Set.of("sq", "rq", "srq");

    private static final Set<String> COMPLETIONS = Set.of("cqe", "cqes", "cq", "completion", "completions");

    private static final Pattern ERROR = Pattern.compile("(?i)(?<!no |without )(?<![a-z])err(or)?(?![a-z])");

    /** A mailer may have wrapped the caption, so the message before it counts too, unless the caption is plain. */
    static Topic of(List<String> messages, Device device) {
        Set<String> words = words(messages.isEmpty() ? "" : messages.getLast());
        if (messages.size() > 1 && Collections.disjoint(words, REQUESTS) && Collections.disjoint(words, COMPLETIONS)) {
            words.addAll(words(messages.get(messages.size() - 2)));
        }
        List<WorkQueue> all = device.queues().workQueues();
        List<WorkQueue> named = all.stream()
                .filter(queue -> words.contains(queue.ring().name())
                        || words.contains(queue.name().toLowerCase(Locale.ROOT)))
                .toList();
        boolean requests =
                !Collections.disjoint(words, REQUESTS) || !Collections.disjoint(words, QUEUES) || !named.isEmpty();
        boolean completions = !Collections.disjoint(words, COMPLETIONS);
        return new Topic(requests && !completions, completions && !requests, named.isEmpty() ? all : named);
    }

    private static Set<String> words(String message) {
        return new HashSet<>(List.of(message.toLowerCase(Locale.ROOT).split("[^a-z]+", -1)));
    }

    static boolean tellsOfError(String message) {
        return ERROR.matcher(message).find();
    }
}
