package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.logic.Model;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.match.QueueMatch;
import org.ringsmith.dsl.diff.question.Inputs;
import org.ringsmith.dsl.diff.question.Reading;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** The values of one version's expressions on an example. */
final class TrialValues extends Valuation {
    final Inputs inputs;

    /** The members of the result that are assigned so far. */
    final Map<String, BigInteger> results = new HashMap<>();

    /** The inputs that have been read, by the names that an example gives them. */
    final Set<String> readings = new LinkedHashSet<>();

    /** Every {@link Expr.Read} and {@link Expr.ReadExtension} so far. */
    final Set<Expr> entryReads = new LinkedHashSet<>();

    /** Of the entry that another run has posted, by the old names of the rings. */
    final Map<String, BigInteger> postedSizes = new HashMap<>();

    @Nullable
    QueueMatch ended;

    /** For a drawing, which shows all that differs. */
    boolean usesOwnTables;

    private final Model model;
    private final Eval eval;

    TrialValues(Inputs inputs, Model model) {
        super(inputs.queue());
        this.inputs = inputs;
        this.model = model;
        eval = new Eval(this::input, new Eval.Observer() {
            @Override
            public Mapping table(Mapping called) {
                return usesOwnTables ? called : inputs.table(called);
            }

            @Override
            public BigInteger value(Expr.Literal literal) {
                return usesOwnTables ? literal.value() : inputs.value(literal);
            }

            @Override
            public void refuses(Expr part) {
                throw refusalBy(part);
            }

            @Override
            public void dividedByZero() {
                throw new Refused("it would divide by zero");
            }
        });
    }

    @Override
    protected Eval eval() {
        return eval;
    }

    private BigInteger input(Expr expr) {
        Expr standIn = inputs.standIn(expr, ended);
        if (standIn != null) {
            return value(standIn);
        }
        Reading reading = inputs.read(expr, ended);
        if (reading != null) {
            readings.add(ExprText.of(expr));
            if (expr instanceof Expr.Read || expr instanceof Expr.ReadExtension) {
                entryReads.add(expr);
            }
            BigInteger value = model.value(reading.value());
            return expr instanceof Expr.RingValue position ? inRing(position, value) : value;
        }
        return switch (expr) {
            case Expr.Input input
            when input.source() == Expr.Source.RESULT -> results.getOrDefault(input.name(), BigInteger.ZERO);
            case Expr.Serves serves ->
                model.value(inputs.serves(serves, inputs.unknowns.terms.of(value(serves.key()))));
            default -> derived(expr);
        };
    }

    private BigInteger inRing(Expr.RingValue position, BigInteger free) {
        boolean isSlot = position.property() != Expr.Property.INDEX && position.property() != Expr.Property.NEXT;
        return queue().rings().stream()
                .filter(ring -> isSlot && ring.name().equals(position.ring()))
                .findFirst()
                .map(ring -> free.mod(positive(ring.depth())))
                .orElse(free);
    }

    @Override
    protected int length(Items.Operand list) {
        Term length = inputs.length(list);
        readings.add(inputs.oldPath(list) + ".count");
        return model.value(length).intValue();
    }

    @Override
    protected BigInteger member(Item item, String member, Range range) {
        for (Object place : List.of(item.index(), Inputs.ANY_OTHER)) {
            // Copied bytes must differ from their neighbours, or a shifted copy would look the same.
            if (inputs.hasItem(item.list(), place, member)
                    && (place instanceof Integer || !(item.list() instanceof Items.Bytes))) {
                return model.value(inputs.item(item.list(), place, member, range));
            }
        }
        return item.list() instanceof Items.Bytes
                ? BigInteger.valueOf(super.inlineByte(item.index()) & 0xff)
                : BigInteger.ZERO.max(range.min()).min(range.max());
    }

    @Override
    public byte inlineByte(int index) {
        return inputs.question.part().arguments().side(inputs.isNew).stream()
                .map(operand -> new Items.Bytes(operand.name()))
                .filter(bytes -> inputs.hasItem(bytes, index, ""))
                .findFirst()
                .map(bytes ->
                        member(new Item(bytes, index), "", Range.unsigned(8)).byteValue())
                .orElse(super.inlineByte(index));
    }

    @Override
    protected BigInteger tag(Ring ring) {
        return value(new Expr.RingValue(ring.name(), Expr.Property.TAG));
    }

    @Override
    protected BigInteger unmeasuredSize(Ring ring) {
        if (queue() instanceof CompletionQueue) {
            return positive(ring.slotSize());
        }
        BigInteger posted = postedSizes.get(oldName(ring.name()));
        return posted != null ? posted : model.value(inputs.anySize(ring));
    }

    String oldName(String ring) {
        return inputs.oldName(inputs.question.queue().rings, ring);
    }

    /** The same example, as the old version sees it. */
    TrialValues asOld() {
        TrialValues old = new TrialValues(new Inputs(inputs.question, inputs.unknowns, false), model);
        old.ended = ended;
        return old;
    }

    byte[] bytes(List<Item> items) {
        byte[] bytes = new byte[items.size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = member(items.get(i), "", Range.unsigned(8)).byteValue();
        }
        return bytes;
    }
}
