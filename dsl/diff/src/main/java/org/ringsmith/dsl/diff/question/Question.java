package org.ringsmith.dsl.diff.question;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.CreationRule;

/** Whether the two versions of a part differ. */
public record Question(DeviceMatch device, QueueMatch queue, Part part, View view) {
    /** Those of its context and its own rings. Other queues answer for theirs. */
    public static List<CreationRule> rulesOf(Queue queue) {
        return CreationRule.of(
                switch (queue) {
                    case WorkQueue work -> new Queues(List.of(), List.of(work), List.of());
                    case CompletionQueue completions -> new Queues(List.of(), List.of(), List.of(completions));
                },
                queue);
    }

    /** What is taken for granted of one version: that the queue exists, and that a completion is new. */
    public List<Expr> premises(boolean isNew) {
        if (part.stage() == Part.Stage.CREATION) {
            return List.of();
        }
        List<Expr> premises = new ArrayList<>();
        CreationRule.of((isNew ? device.after : device.before).queues(), queue.side(isNew))
                .forEach(rule -> premises.add(rule.condition()));
        if (!isNew
                && part.stage() == Part.Stage.COMPLETION
                && queue.before instanceof CompletionQueue old
                && old.when() != null) {
            premises.add(old.when());
        }
        return premises;
    }
}
