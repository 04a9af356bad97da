package org.ringsmith.generator.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Statements, as they are written. */
public final class Block {
    private final List<Op> ops = new ArrayList<>();

    public static List<Op> of(Consumer<Block> writer) {
        Block block = new Block();
        writer.accept(block);
        return block.ops();
    }

    public List<Op> ops() {
        return List.copyOf(ops);
    }

    public Block add(Op op) {
        ops.add(op);
        return this;
    }

    public Block addAll(List<Op> more) {
        ops.addAll(more);
        return this;
    }

    public Block note(String text) {
        return add(new Op.Note(text));
    }

    public Val.Var let(String name, Val value) {
        Val.Var variable = new Val.Var(name, value.type());
        add(new Op.Let(variable, value));
        return variable;
    }

    public Block set(Val target, Val value) {
        return add(new Op.Assign(target, value));
    }

    public Block run(Val call) {
        return add(new Op.Do(call));
    }

    public Block give(Val result) {
        return add(new Op.Return(result));
    }

    public Block when(Val condition, Op then) {
        return add(new Op.If(condition, List.of(then), List.of()));
    }

    public Block when(Val condition, Consumer<Block> then) {
        return add(new Op.If(condition, of(then), List.of()));
    }

    public Block when(Val condition, Consumer<Block> then, Consumer<Block> otherwise) {
        return add(new Op.If(condition, of(then), of(otherwise)));
    }

    public Block repeatWhile(Val condition, Consumer<Block> body) {
        return add(new Op.Loop(List.of(), condition, List.of(), of(body)));
    }

    /** A loop over a new local, which {@code step} gives its next value. */
    public Block count(
            String name,
            Val start,
            UnaryOperator<Val> condition,
            UnaryOperator<Val> step,
            BiConsumer<Val, Block> body) {
        Val.Var counter = new Val.Var(name, start.type());
        return add(new Op.Loop(
                List.of(new Op.Let(counter, start)),
                condition.apply(counter),
                List.of(new Op.Assign(counter, step.apply(counter))),
                of(inside -> body.accept(counter, inside))));
    }

    /** A loop from 0 up to, and not including, the end. */
    public Block countTo(Val end, BiConsumer<Val, Block> body) {
        return count("i", Val.number(0), i -> i.with(Sign.LESS, end), i -> i.plus(1), body);
    }
}
