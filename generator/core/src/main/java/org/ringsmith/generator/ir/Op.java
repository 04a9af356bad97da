package org.ringsmith.generator.ir;

import java.util.List;

/** A statement. A local lives from its {@link Let} to the end of the list that holds it. */
public sealed interface Op {
    record Let(Val.Var variable, Val value) implements Op {}

    /** Changes a local, a field or a cell. */
    record Assign(Val target, Val value) implements Op {}

    /** Stores the low bits of the value, as one access. */
    record Store(Address address, Val value) implements Op {}

    /** Copies inline bytes to a ring, going on at its start where they reach its end. {@link Memory#ALL} has none. */
    record Copy(Val from, Val offset, Val length, Memory ring, Val at) implements Op {}

    /** Zeroes bytes that do not cross the ring's end. */
    record Zero(Memory ring, Val at, Val length) implements Op {}

    /** Zeroes an aligned block of 16, 32 or 64 bytes, or at least its last {@code padding} bytes. */
    record Clear(Memory ring, Val at, int byteSize, Val padding) implements Op {}

    /** The queue, and so its memory, must live until here. */
    record KeepAlive() implements Op {}

    /** Hands a callback's message to the application. */
    record Notify(Memory callback) implements Op {}

    /** What a fence is for. Each target knows what that takes. */
    enum Fence implements Op {
        /** Earlier loads and stores come before a store that the queue's other thread reads. */
        TO_THREAD,
        /** A load of what the other thread wrote comes before all that follows. */
        FROM_THREAD,
        /** Earlier stores come before a store to memory that the device reads. */
        TO_DEVICE,
        /** Earlier loads, and stores, come before a store that may hand the slots which were read back to the device. */
        AFTER_READING,
        /** A load of what the device wrote comes before all that follows. */
        FROM_DEVICE,
        /** Earlier stores reach the device before a load of what it may have written meanwhile. */
        BEFORE_READING,
        /** Earlier stores to memory come before a store to a register. */
        BEFORE_REGISTER,
        /** The words of an entry reach a register in their order. */
        BETWEEN_WORDS,
        /** Earlier stores come before those to write-combining memory. */
        COMBINE_START,
        /** Stores to write-combining memory leave the processor now. */
        COMBINE_END
    }

    record If(Val condition, List<Op> then, List<Op> otherwise) implements Op {}

    /** Runs its body, with the variable set, if the candidate is a queue of the variable's type. */
    record IfQueue(Val.Var queue, Val candidate, List<Op> body) implements Op {}

    /** The start and the step are each one statement, or none. */
    record Loop(List<Op> start, Val condition, List<Op> step, List<Op> body) implements Op {}

    enum Jump implements Op {
        BREAK,
        CONTINUE,
        /** From a routine that gives nothing. */
        RETURN
    }

    record Return(Val value) implements Op {}

    /** Evaluates a call for its effect. */
    record Do(Val call) implements Op {}

    /**
     * Gives up. A refused request is no failure, but a {@link Return} of its status.
     *
     * @param shown values that follow the message
     */
    record Fail(Kind kind, String message, List<Val> shown) implements Op {
        public enum Kind {
            MALFORMED,
            CLOSED,
            BAD_ARGUMENT
        }
    }

    /** A comment. */
    record Note(String text) implements Op {}

    /** Statements that never jump, or else always return, and that a target may move to a function of this name. */
    record Group(String name, List<Op> body) implements Op {}
}
