package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Geometry;

/** Does what the statements of a {@link Guess} will do, on the entry of a request whose branches it is told. */
final class TrialGuess extends TrialEntry {
    /** No request that is made up has more items or bytes. */
    static final int LONGEST_LIST = 300;

    private final Guess guess;

    /** The reader's variables: operands by their names, members of items and inline bytes by their places. */
    private final Map<Object, Long> found = new HashMap<>();

    private int skipped;
    private boolean isAstray;

    private record Place(int index, String member) {}

    private TrialGuess(TrialRequest request, Guess guess) {
        super(request);
        this.guess = guess;
    }

    /** The request that the reader encodes, if it gets so far. It starts with that count. */
    static Optional<TrialRequest> of(TrialRequest request, Rehearsal.Subject subject, int count) {
        TrialGuess reading = new TrialGuess(request, subject.guess());
        reading.found.put("#count", (long) count);
        reading.execute(subject.statements());
        reading.learn(subject.guess().standIns(), "", 0);
        return reading.isAstray ? Optional.empty() : reading.guessed();
    }

    @Override
    protected void visit(Stmt stmt, Runnable work) {
        guess.reliedOn(stmt)
                .ifPresent(relied -> isAstray |= !truth(stmt).equals(eval("", 0).value(relied)));
        if (stmt instanceof EntryStmt.For loop) {
            skipped = Geometry.skipped(loop.items());
        } else if (!(stmt instanceof EntryStmt.Write)) {
            learn(
                    guess.learnt(stmt, !(stmt instanceof EntryStmt.If branch) || values.holds(branch.condition())),
                    "",
                    0);
        }
        work.run();
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        int start = size(ring);
        super.write(write, ring);
        learn(guess.learnt(write, true), ring, start);
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        super.copy(copy, ring);
        values.items(copy.bytes())
                .forEach(item -> found.put(
                        new Place(item.index(), "byte"),
                        values.bytes.get(item.index()).longValue()));
    }

    private BigInteger truth(Stmt stmt) {
        return values.value(
                switch (stmt) {
                    case EntryStmt.For loop -> new Expr.Count(loop.items());
                    case EntryStmt.Copy copy -> new Expr.Count(copy.bytes());
                    default -> ((EntryStmt.If) stmt).condition();
                });
    }

    /** With the reader's variables, and the fields of the layout that starts at that byte. */
    private Eval eval(String ring, int start) {
        return new Eval(
                part -> switch (part) {
                    case Expr.Read read -> read(ring, start, read.field());
                    case Expr.Input input
                    when input.source() == Expr.Source.OPERAND -> number(key(input), input.range());
                    case Expr.Element element -> number(key(element), element.range());
                    case Expr.Item item -> number(key(item), item.range());
                    default -> values.value(part);
                },
                new Eval.Observer() {});
    }

    private void learn(List<Witnesses.Witness> witnesses, String ring, int start) {
        Eval eval = eval(ring, start);
        for (Witnesses.Witness witness : witnesses) {
            BigInteger bits = eval.value(witness.bits());
            found.merge(key(witness.unknown()), bits == null ? 0 : bits.longValue(), (all, more) -> all | more);
        }
    }

    private Object key(Expr unknown) {
        return switch (unknown) {
            case Expr.Element element ->
                new Place(element.index(), element.items().root() instanceof Items.Bytes ? "byte" : element.member());
            case Expr.Item item ->
                new Place(
                        skipped
                                + values.value(new Expr.ItemIndex(item.variable(), ""))
                                        .intValue(),
                        item.member());
            default -> ((Expr.Input) unknown).name();
        };
    }

    /** A variable as an argument, which has 32 or 64 bits, or is a truth. */
    private BigInteger number(Object key, Range range) {
        long bits = found.getOrDefault(key, 0L);
        if (range.min().signum() < 0) {
            return BigInteger.valueOf(Range.signed(Integer.SIZE).contains(range) ? (int) bits : bits);
        }
        return Range.unsignedValue(Range.U32.contains(range) ? bits & 0xffff_ffffL : bits);
    }

    private Optional<TrialRequest> guessed() {
        TrialRequest request = values.blank(values.kind, values.form);
        long count = found.getOrDefault("#count", 0L);
        long bytes = values.form == Form.INLINE ? count : found.getOrDefault("#header", 0L);
        if (Math.min(count, bytes) < 0 || Math.max(count, bytes) > 2 * LONGEST_LIST) {
            return Optional.empty();
        }
        Stream.of("#tag", "#link").forEach(name -> request.operands.put(name, number(name, Range.U32)));
        IntStream.range(0, (int) bytes)
                .forEach(i -> request.bytes.add(Eval.slice(number(new Place(i, "byte"), Range.U32), Byte.SIZE - 1, 0)));
        for (Variable operand : values.kind.operands()) {
            switch (operand.type()) {
                case ValueType.IntList(Range range) ->
                    IntStream.range(0, (int) count)
                            .forEach(i -> request.items.add(List.of(
                                    number(new Place(i, ""), range.min().signum() < 0 ? Range.I64 : Range.U64))));
                case ValueType.Payload payload ->
                    IntStream.range(0, payload.mayBeBuffers() ? (int) count : 0)
                            .forEach(i -> request.items.add(buffer(
                                    i, count == 1 ? number(operand.name() + ".length", Range.U32) : BigInteger.ZERO)));
                case ValueType.Bool bool ->
                    request.operands.put(operand.name(), Eval.bit(found.getOrDefault(operand.name(), 0L) != 0));
                default ->
                    request.operands.put(
                            operand.name(),
                            number(operand.name(), operand.type().range()));
            }
        }
        return Optional.of(request);
    }

    private List<BigInteger> buffer(int index, BigInteger lengthIfNone) {
        BigInteger length = number(new Place(index, "length"), Range.U32);
        return List.of(
                number(new Place(index, "addr"), Range.U64),
                length.signum() == 0 ? lengthIfNone : length,
                number(new Place(index, "lkey"), Range.U32));
    }
}
