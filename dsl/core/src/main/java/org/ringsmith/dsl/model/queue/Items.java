package org.ringsmith.dsl.model.queue;

/** A list among a request's operands. */
public sealed interface Items {

    /** The operand {@code data.sges}, {@code data.bytes}, or a list of integers such as {@code pages}. */
    record Operand(String path) implements Items {}

    /** The items for which {@code condition} holds, with each bound in turn to {@code variable}. */
    record Where(Items source, String variable, Expr condition) implements Items {}

    record Take(Items source, int count) implements Items {}

    record Skip(Items source, int count) implements Items {}

    /** The operand that the items come from. */
    default Operand root() {
        return switch (this) {
            case Operand operand -> operand;
            case Where where -> where.source().root();
            case Take take -> take.source().root();
            case Skip skip -> skip.source().root();
        };
    }
}
