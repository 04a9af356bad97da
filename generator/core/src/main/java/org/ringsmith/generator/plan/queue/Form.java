package org.ringsmith.generator.plan.queue;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;

/** How a request's method takes its payload. */
public enum Form {
    /** The kind has no payload. */
    PLAIN,
    ONE_BUFFER,
    LIST,
    INLINE;

    /** The operand that decides the form. One that is always bytes is passed in the same way in each. */
    public static Optional<Variable> payload(Requests.Kind kind) {
        return kind.operands().stream()
                .filter(operand -> operand.type() instanceof ValueType.Payload payload && payload.mayBeBuffers())
                .findFirst();
    }

    public static List<Form> of(Requests.Kind kind) {
        return payload(kind)
                .map(payload -> ((ValueType.Payload) payload.type()).mayBeInline()
                        ? List.of(ONE_BUFFER, LIST, INLINE)
                        : List.of(ONE_BUFFER, LIST))
                .orElse(List.of(PLAIN));
    }
}
