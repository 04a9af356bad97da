package org.ringsmith.dsl.diff.rules;

import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Context;

/** The values that queues are made from. Their rules are compared by {@link QueueBehaviour}. */
final class ContextChanges implements Rule {
    @Override
    public void find(DeviceMatch match, Changes changes) {
        changes.addRenamed(ChangeKind.CONTEXT_CHANGED, "", match.contexts, Context::origin);
        changes.addNew(ChangeKind.CONTEXT_CHANGED, "", match.contexts, Context::origin);
        for (Context old : match.contexts.removed()) {
            changes.add(ChangeKind.CONTEXT_CHANGED, old.name(), true, false, Origin.NONE, "is gone");
        }
        match.contexts.pairs().forEach(pair -> compare(match, pair.before(), pair.after(), changes));
    }

    private static void compare(DeviceMatch match, Context old, Context now, Changes changes) {
        Pairing<Variable> values = QueueMatch.pair(old, now);
        changes.addRenamed(ChangeKind.CONTEXT_CHANGED, old.name() + ".", values, Variable::origin);
        Signatures.compareVersioned(match, ChangeKind.CONTEXT_CHANGED, old.name(), values, now.origin(), changes);
        if (!values.joins(old.key(), now.key())) {
            String message = "had the key " + old.key() + ", has " + now.key();
            changes.add(ChangeKind.CONTEXT_CHANGED, old.name(), false, true, now.origin(), message);
        }
        for (Context.Value value : old.values()) {
            now.values().stream()
                    .filter(other -> values.joins(value.name(), other.name()))
                    .filter(other -> (value.fallback() == null) != (other.fallback() == null))
                    .forEach(other -> changes.add(
                            ChangeKind.CONTEXT_CHANGED,
                            old.name() + "." + value.name(),
                            true,
                            other.fallback() != null,
                            other.origin(),
                            other.fallback() == null ? "has lost its default" : "now has a default"));
        }
    }
}
