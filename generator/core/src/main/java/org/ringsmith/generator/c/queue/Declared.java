package org.ringsmith.generator.c.queue;

import java.util.List;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.plan.queue.Verbs;

/** What the description declares of a routine's parameters and result. C shows their signs, and cannot trust an enum. */
final class Declared {
    private Declared() {}

    static List<Variable> of(Struct struct, Routine routine) {
        Stream<Variable> variables = switch (struct.queue()) {
            case Queue queue
            when routine.role() == Routine.Role.ACTION ->
                queue.actions().stream()
                        .filter(action -> action.name().equals(routine.name()))
                        .flatMap(action -> action.parameters().stream());
            case WorkQueue queue ->
                queue.requests().kinds().stream()
                        .filter(kind -> routine.role().posts() && kind.name().equals(routine.name()))
                        .flatMap(kind -> kind.operands().stream());
            case CompletionQueue queue ->
                queue.result().members().stream()
                        .filter(member -> routine.role() == Routine.Role.ACCESSOR
                                && member.name().equals(routine.name()));
        };
        return variables.toList();
    }

    /** Whether the parameter of that name, or an accessor's result, may be negative. */
    static boolean isSigned(Struct struct, Routine routine, String name) {
        Stream<Variable> variables = routine.role() == Routine.Role.SET_OPERAND
                ? Verbs.added((WorkQueue) struct.queue()).stream()
                        .filter(each -> each.name().equals(routine.name()))
                : of(struct, routine).stream().filter(each -> each.name().equals(name));
        return variables.anyMatch(each -> each.type().range().min().signum() < 0);
    }
}
