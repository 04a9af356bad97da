package org.ringsmith.dsl.resolve.queue.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** The checks of whole queues, which run once all their parts are sound. */
public final class ProtocolChecks {
    private ProtocolChecks() {}

    public static void check(Queues model, Map<String, QueueParts> parts, Reporter reporter) {
        Map<String, Defaults> defaults = new HashMap<>();
        for (Context context : model.contexts()) {
            defaults.computeIfAbsent(context.name(), name -> new Defaults(context))
                    .check(reporter);
        }
        Stream.concat(model.workQueues().stream(), model.completionQueues().stream())
                .forEach(queue -> {
                    QueueParts own = Objects.requireNonNull(parts.get(queue.name()));
                    RingCheck.check(
                            own,
                            Objects.requireNonNull(defaults.get(queue.context().name())),
                            reporter);
                    DoorbellCheck.check(own, queue, reporter);
                });
        for (WorkQueue queue : model.workQueues()) {
            QueueParts own = Objects.requireNonNull(parts.get(queue.name()));
            KeyCheck.checkIndex(own, queue, reporter);
            WrapCheck.check(own, queue, reporter);
        }
        model.completionQueues()
                .forEach(queue ->
                        InPlaceCheck.check(queue, model, Objects.requireNonNull(parts.get(queue.name())), reporter));
        checkKinds(model.workQueues(), reporter);
    }

    private static void checkKinds(List<WorkQueue> queues, Reporter reporter) {
        Set<Span> accepted = queues.stream()
                .flatMap(queue -> queue.entries().stream())
                .map(entry -> entry.kind().origin().name())
                .collect(Collectors.toSet());
        for (WorkQueue queue : queues) {
            for (Requests.Kind kind : queue.requests().kinds()) {
                Span name = kind.origin().name();
                if (!kind.builtIn() && !accepted.contains(name) && isOwn(name, reporter.scope())) {
                    reporter.report(Finding.of(
                                    QueueCode.KIND_REFUSED,
                                    name,
                                    "'%s' is declared here, but every such request is refused".formatted(kind.name()))
                            .withHelp("mend the 'require' or the 'else -> invalid' that it falls under, or remove it")
                            .withRelated(queue.origin().name(), "the queue that refuses it"));
                }
            }
        }
    }

    /** A device may well take only some of the kinds that it inherits or shares with others. */
    private static boolean isOwn(Span declaration, Scope scope) {
        if (scope.chain().isEmpty()) {
            return false;
        }
        DeviceDecl device = scope.chain().getLast();
        Span whole = Syntax.span(device);
        return Syntax.contains(whole, declaration)
                || (whole.file().equals(declaration.file())
                        && ((WqeFile) device.eContainer()).getDevices().size() == 1);
    }
}
