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
    /** What a context must meet for one version. The other queues that are made from it have a say too. */
    public List<Expr> existence(boolean isNew) {
        return CreationRule.of((isNew ? device.after : device.before).queues(), queue.side(isNew)).stream()
                .map(CreationRule::condition)
                .toList();
    }

    /** What is taken for granted of one version: that the queue exists, and that a completion is new. */
    public List<Expr> premises(boolean isNew) {
        if (part.stage() == Part.Stage.CREATION) {
            return List.of();
        }
        List<Expr> premises = new ArrayList<>(existence(isNew));
        if (!isNew
                && part.stage() == Part.Stage.COMPLETION
                && queue.before instanceof CompletionQueue old
                && old.when() != null) {
            premises.add(old.when());
        }
        return premises;
    }
}
