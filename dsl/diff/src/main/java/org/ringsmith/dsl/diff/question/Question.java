package org.ringsmith.dsl.diff.question;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.run.CreationRule;

/** Whether the two versions of a part differ. */
public record Question(DeviceMatch device, QueueMatch queue, Part part, View view) {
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
