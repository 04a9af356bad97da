package org.ringsmith.dsl.model.queue;

/** A list among a request's operands. */
public sealed interface Items {

    /** A whole list, as the caller gives it. */
    sealed interface Operand extends Items {
        /** The operand that this is, or is a part of. */
        String variable();

        /** As a description spells it: {@code pages}, or {@code data.sges}. */
        default String path() {
            return switch (this) {
                case Sges sges -> variable() + ".sges";
                case Bytes bytes -> variable() + ".bytes";
                case Integers integers -> variable();
            };
        }
    }

    /** A payload's SGEs; none if it is inline. */
    record Sges(String variable) implements Operand {}

    /** A payload's bytes; none unless it is inline. */
    record Bytes(String variable) implements Operand {}

    record Integers(String variable) implements Operand {}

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
