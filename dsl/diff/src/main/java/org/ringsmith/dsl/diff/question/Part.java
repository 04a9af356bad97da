package org.ringsmith.dsl.diff.question;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.WorkQueue;

/**
 * Something that both versions of a queue do.
 *
 * @param path the start of its changes' paths
 * @param request the old name of the kind of request that it is about, or empty
 * @param arguments the operands of the request, or the parameters of the action
 * @param posted for {@code publish}, the entry that ends the batch, in both versions; else null
 */
public record Part(
        Stage stage,
        String path,
        String request,
        Pairing<Variable> arguments,
        Script before,
        Script after,
        Pairing.@Nullable Pair<WorkQueue.Entry> posted) {
    public enum Stage {
        /** The only one that is also compared on contexts which a version refuses. */
        CREATION,
        DEFAULT,
        /** What stands outside the other stages: a blank, a {@code when}, a flush. */
        SETTING,
        ENTRY,
        PUBLISH,
        ACTION,
        COMPLETION
    }

    public Script script(boolean isNew) {
        return isNew ? after : before;
    }

    /** Empty unless the subject is a fact with a kind of change of its own. */
    public Optional<ChangeKind> kindOf(String subject) {
        return Stream.concat(before.facts().stream(), after.facts().stream())
                .filter(fact -> fact.name().equals(subject))
                .flatMap(fact -> Stream.ofNullable(fact.kind()))
                .findFirst();
    }
}
