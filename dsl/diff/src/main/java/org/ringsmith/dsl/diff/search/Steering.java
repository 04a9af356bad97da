package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.run.Valuation;

/** Tells the search which way one version's branches went, and which inputs may turn them. */
final class Steering implements Eval.Observer {
    /** What a map gave. */
    record Answer(Mapping map, Optional<Mapping.Value> result) {}

    final List<Answer> lookups = new ArrayList<>();

    private final Search search;
    private final TrialValues values;
    private boolean aiming;

    Steering(Search search, TrialValues values) {
        this.search = search;
        this.values = values;
    }

    @Override
    public void tested(Expr condition, boolean holds) {
        search.took(condition, holds ? 1 : 0);
        aim(condition, Eval.bit(!holds));
    }

    @Override
    public void compared(Expr.Binary binary, BigInteger left, BigInteger right) {
        search.took(binary, 3 + left.subtract(right).signum());
        aimAround(binary.left(), right);
        aimAround(binary.right(), left);
    }

    @Override
    public void matched(Expr.OneOf oneOf, int index) {
        search.took(oneOf, 3 + index);
        oneOf.values().forEach(value -> aim(oneOf.subject(), value.value()));
    }

    @Override
    public void checked(Expr.Checked checked, boolean fits) {
        search.took(checked, fits ? 3 : 2);
        aimAround(checked.operand(), checked.range().min());
        aimAround(checked.operand(), checked.range().max());
    }

    @Override
    public void lookedUp(Expr.Lookup lookup, long[] keys, Optional<Mapping.Value> result) {
        Mapping map = lookup.mapping();
        int row = 0;
        while (row < map.rows().size() && !map.rows().get(row).matches(keys)) {
            row++;
        }
        search.took(lookup, 2 + row);
        if (search.wantsHints()) {
            for (Mapping.Row each : map.rows()) {
                for (int key = 0; key < keys.length; key++) {
                    Expr argument = lookup.arguments().get(key);
                    ValueType type = map.keys().get(key).type();
                    each.patterns().get(key).values().forEach(value -> aim(argument, value.exact(type)));
                }
            }
        }
        lookups.add(new Answer(map, result));
    }

    @Override
    public void refuses(Expr part) {
        throw Refusal.because(
                part instanceof Expr.Checked(Expr operand, Range range)
                        ? ExprText.of(operand) + " is outside " + range
                        : ExprText.of(part) + " has no value");
    }

    /** A rule of the ended queue's context forbids this sample. */
    @Override
    public void dividedByZero() {
        throw Refusal.explained();
    }

    private void aimAround(Expr expr, BigInteger target) {
        if (search.wantsHints()) {
            IntStream.of(0, 1, -1).forEach(step -> aim(expr, target.add(BigInteger.valueOf(step))));
        }
    }

    /** Asks for samples in which the expression may come out as {@code target}. */
    void aim(Expr expr, BigInteger target) {
        if (search.wantsHints() && !aiming) {
            aiming = true;
            try {
                solve(expr, target);
            } catch (Refusal refusal) {
                // A part that this path does not evaluate has no value to aim with.
            } finally {
                aiming = false;
            }
        }
    }

    private void solve(Expr expr, BigInteger target) {
        QueueInputs.Reading reading = values.reading(expr);
        if (reading != null) {
            reading.hint().accept(target);
            return;
        }
        switch (expr) {
            case Expr.PayloadLength length -> {
                solve(new Expr.Count(new Items.Bytes(length.variable())), target);
                share(target, values.items(new Items.Sges(length.variable())));
            }
            case Expr.Count count -> {
                Expr all = new Expr.Count(count.items().root());
                solve(all, values.value(all).add(target).subtract(values.value(count)));
                solve(all, target);
            }
            case Expr.Checked checked -> solve(checked.operand(), target);
            case Expr.Slice slice -> {
                BigInteger rest =
                        values.value(slice.operand()).andNot(maskOf(slice).shiftLeft(slice.low()));
                solve(slice.operand(), rest.or(target.and(maskOf(slice)).shiftLeft(slice.low())));
            }
            case Expr.Conditional choice ->
                solve(values.value(choice.condition()).signum() != 0 ? choice.then() : choice.otherwise(), target);
            case Expr.Binary binary -> solve(binary, target);
            default -> {}
        }
    }

    private void solve(Expr.Binary binary, BigInteger target) {
        BigInteger left = values.value(binary.left());
        BigInteger right = values.value(binary.right());
        switch (binary.operator()) {
            case ADD -> {
                solve(binary.left(), target.subtract(right));
                solve(binary.right(), target.subtract(left));
            }
            case SUBTRACT -> {
                solve(binary.left(), target.add(right));
                solve(binary.right(), left.subtract(target));
            }
            case MULTIPLY -> {
                solve(binary.left(), target.divide(right.max(BigInteger.ONE)));
                solve(binary.right(), target.divide(left.max(BigInteger.ONE)));
            }
            case DIVIDE, UNITS -> solve(binary.left(), target.multiply(right));
            case BIT_XOR -> solve(binary.left(), target.xor(right));
            case REMAINDER, BIT_AND, BIT_OR, MIN, MAX -> {
                solve(binary.left(), target);
                solve(binary.right(), target);
            }
            default -> {}
        }
    }

    /** Evenly, since each length may have a limit of its own. */
    private void share(BigInteger total, List<Valuation.Item> sges) {
        search.hintTogether(() -> {
            for (Valuation.Item sge : sges) {
                BigInteger part = total.add(BigInteger.valueOf(sge.index())).divide(BigInteger.valueOf(sges.size()));
                values.inputs
                        .item(sge.list(), sge.index(), "length", Range.U32)
                        .hint()
                        .accept(part);
            }
        });
    }

    private static BigInteger maskOf(Expr.Slice slice) {
        return Range.unsigned(slice.high() - slice.low() + 1).max();
    }
}
