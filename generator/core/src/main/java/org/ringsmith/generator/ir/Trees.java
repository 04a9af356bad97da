package org.ringsmith.generator.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks and rewrites values and statements. */
public final class Trees {
    private Trees() {}

    /** Applies {@code change} to the direct parts. */
    public static Val map(Val value, UnaryOperator<Val> change) {
        return switch (value) {
            case Val.Const leaf -> leaf;
            case Val.Symbol leaf -> leaf;
            case Val.Var leaf -> leaf;
            case Val.Setting leaf -> leaf;
            case Val.Size size -> new Val.Size(change.apply(size.queue()), size.part());
            case Val.Bytes bytes -> new Val.Bytes(change.apply(bytes.queue()), bytes.memory());
            case Val.Base base -> new Val.Base(base.memory(), base.reach(), all(base.geometry(), change));
            case Val.Get get -> new Val.Get(change.apply(get.queue()), get.field());
            case Val.Cell cell ->
                new Val.Cell(change.apply(cell.queue()), cell.rows(), change.apply(cell.row()), cell.column());
            case Val.Load load -> new Val.Load(map(load.address(), change));
            case Val.Not not -> new Val.Not(change.apply(not.operand()));
            case Val.Binary(Sign sign, boolean unsigned, Val left, Val right) ->
                new Val.Binary(sign, unsigned, change.apply(left), change.apply(right));
            case Val.Convert convert -> new Val.Convert(change.apply(convert.operand()), convert.type());
            case Val.ByteSwap swap -> new Val.ByteSwap(change.apply(swap.operand()), swap.byteSize(), swap.type());
            case Val.Select(Val condition, Val then, Val otherwise) ->
                mapArms(new Val.Select(change.apply(condition), then, otherwise), change);
            case Val.Switch choice ->
                mapArms(new Val.Switch(change.apply(choice.subject()), choice.cases(), choice.otherwise()), change);
            case Val.InSet set -> new Val.InSet(change.apply(set.subject()), set.members());
            case Val.Call call ->
                new Val.Call(change.apply(call.queue()), call.routine(), all(call.arguments(), change));
            case Val.Use use -> new Val.Use(use.service(), use.type(), all(use.arguments(), change));
        };
    }

    /** Applies {@code change} to each value that a select or a switch chooses from. Other values stay. */
    public static Val mapArms(Val value, UnaryOperator<Val> change) {
        if (value instanceof Val.Switch choice) {
            List<Val.Switch.Case> cases =
                    all(choice.cases(), each -> new Val.Switch.Case(each.labels(), change.apply(each.value())));
            return new Val.Switch(choice.subject(), cases, change.apply(choice.otherwise()));
        }
        return value instanceof Val.Select(Val condition, Val then, Val otherwise)
                ? new Val.Select(condition, change.apply(then), change.apply(otherwise))
                : value;
    }

    public static List<Val> arms(Val value) {
        return collect(change -> mapArms(value, change));
    }

    /** The value and all its parts, outermost first. */
    public static Stream<Val> parts(Val value) {
        return Stream.concat(
                Stream.of(value),
                Trees.<Val>collect(change -> map(value, change)).stream().flatMap(Trees::parts));
    }

    /** Applies {@code change} to the statement's own values, and {@code nested} to its lists of statements. */
    public static Op map(Op op, UnaryOperator<Val> change, UnaryOperator<List<Op>> nested) {
        return switch (op) {
            case Op.Let let -> new Op.Let(let.variable(), change.apply(let.value()));
            case Op.Assign assign -> new Op.Assign(change.apply(assign.target()), change.apply(assign.value()));
            case Op.Store store -> new Op.Store(map(store.address(), change), change.apply(store.value()));
            case Op.Copy(Val from, Val offset, Val length, Memory ring, Val at) ->
                new Op.Copy(change.apply(from), change.apply(offset), change.apply(length), ring, change.apply(at));
            case Op.Zero zero -> new Op.Zero(zero.ring(), change.apply(zero.at()), change.apply(zero.length()));
            case Op.Clear clear ->
                new Op.Clear(clear.ring(), change.apply(clear.at()), clear.byteSize(), change.apply(clear.padding()));
            case Op.If(Val condition, List<Op> then, List<Op> otherwise) ->
                new Op.If(change.apply(condition), nested.apply(then), nested.apply(otherwise));
            case Op.IfQueue test ->
                new Op.IfQueue(test.queue(), change.apply(test.candidate()), nested.apply(test.body()));
            case Op.Loop(List<Op> start, Val condition, List<Op> step, List<Op> body) ->
                new Op.Loop(nested.apply(start), change.apply(condition), nested.apply(step), nested.apply(body));
            case Op.Return given -> new Op.Return(change.apply(given.value()));
            case Op.Do run -> new Op.Do(change.apply(run.call()));
            case Op.Fail fail -> new Op.Fail(fail.kind(), fail.message(), all(fail.shown(), change));
            case Op.Group group -> new Op.Group(group.name(), nested.apply(group.body()));
            case Op.Notify plain -> plain;
            case Op.KeepAlive plain -> plain;
            case Op.Fence plain -> plain;
            case Op.Jump plain -> plain;
            case Op.Note plain -> plain;
        };
    }

    /** The memory that the statement itself writes. */
    public static Optional<Memory> memory(Op op) {
        return Optional.ofNullable(
                switch (op) {
                    case Op.Store store -> store.address().memory();
                    case Op.Copy copy -> copy.ring();
                    case Op.Zero zero -> zero.ring();
                    case Op.Clear clear -> clear.ring();
                    case Op.Notify notify -> notify.callback();
                    default -> null;
                });
    }

    /** These statements and all that are nested in them. */
    public static Stream<Op> statements(List<Op> ops) {
        return ops.stream()
                .flatMap(op -> Stream.concat(
                        Stream.of(op),
                        Trees.<List<Op>>collect(nested -> map(op, value -> value, nested)).stream()
                                .flatMap(Trees::statements)));
    }

    /** Every part of every value in these statements. */
    public static Stream<Val> parts(List<Op> ops) {
        return statements(ops)
                .flatMap(op -> Trees.<Val>collect(change -> map(op, change, nested -> nested)).stream())
                .flatMap(Trees::parts);
    }

    private static Address map(Address at, UnaryOperator<Val> change) {
        return new Address(
                at.memory(), change.apply(at.base()), at.window(), at.byteOffset(), at.byteSize(), at.order());
    }

    private static <T> List<T> all(List<T> items, UnaryOperator<T> change) {
        return items.stream().map(change).toList();
    }

    /** What a rewrite would be asked to change. */
    private static <T> List<T> collect(Consumer<UnaryOperator<T>> rewrite) {
        List<T> found = new ArrayList<>();
        rewrite.accept(each -> {
            found.add(each);
            return each;
        });
        return found;
    }
}
