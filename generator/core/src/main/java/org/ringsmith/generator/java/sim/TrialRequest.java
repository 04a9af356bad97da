package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;
import org.ringsmith.generator.plan.queue.Form;

/** A request in a queue of some context, as a {@link Rehearsal} makes it up or guesses it. */
final class TrialRequest extends Valuation {
    static final List<String> MEMBERS = List.of("addr", "length", "lkey");

    final Map<String, BigInteger> operands = new HashMap<>();

    /** The buffers or integers. An integer stands where an address would. */
    final List<List<BigInteger>> items = new ArrayList<>();

    final List<BigInteger> bytes = new ArrayList<>();
    final Requests.Kind kind;
    final Form form;

    private final Map<String, BigInteger> context;
    private final long index;
    private final Eval eval = new Eval(this::input, new Eval.Observer() {
        @Override
        public void refuses(Expr part) {
            throw new Refused("a value does not fit");
        }

        @Override
        public void dividedByZero() {
            throw new Refused("a divisor is zero");
        }
    });

    TrialRequest(Queue queue, Map<String, BigInteger> context, long index, Requests.Kind kind, Form form) {
        super(queue);
        this.context = context;
        this.index = index;
        this.kind = kind;
        this.form = form;
    }

    /** Another in the same place, with no operands yet. */
    TrialRequest blank(Requests.Kind otherKind, Form otherForm) {
        return new TrialRequest(queue(), context, index, otherKind, otherForm);
    }

    /** Another in the same place, with as many of these operands as it has use for. */
    TrialRequest copy(Requests.Kind otherKind, Form otherForm) {
        TrialRequest copy = blank(otherKind, otherForm);
        copy.operands.putAll(operands);
        copy.items.addAll(items);
        copy.bytes.addAll(bytes);
        return copy;
    }

    private BigInteger input(Expr expr) {
        return switch (expr) {
            case Expr.Named named ->
                (named.source() == Expr.Source.CONTEXT ? context : operands)
                        .getOrDefault(named.name(), BigInteger.ZERO);
            case Expr.RingValue value when value.property() == Expr.Property.INDEX -> BigInteger.valueOf(index);
            case Expr.PayloadInline inline -> Eval.bit(holdsBytes(inline.variable()));
            case Expr.Alone alone -> BigInteger.ZERO;
            case Expr.Follows follows -> Eval.bit(index % 2 != 0);
            default -> derived(expr);
        };
    }

    private boolean holdsBytes(String operand) {
        return form == Form.INLINE
                || Form.payload(kind)
                        .filter(payload -> payload.name().equals(operand))
                        .isEmpty();
    }

    @Override
    protected Eval eval() {
        return eval;
    }

    @Override
    protected int length(Items.Operand list) {
        return switch (list) {
            case Items.Bytes(String operand) -> holdsBytes(operand) ? bytes.size() : 0;
            case Items.Sges(String operand) -> holdsBytes(operand) ? 0 : items.size();
            case Items.Integers integers -> items.size();
        };
    }

    @Override
    protected BigInteger member(Item item, String member, Range range) {
        return item.list() instanceof Items.Bytes
                ? bytes.get(item.index())
                : items.get(item.index()).get(Math.max(MEMBERS.indexOf(member), 0));
    }

    @Override
    protected BigInteger tag(Ring ring) {
        return operands.getOrDefault("#tag", BigInteger.ZERO).mod(positive(ring.depth()));
    }

    @Override
    protected BigInteger link(Ring pool) {
        return operands.getOrDefault("#link", BigInteger.ZERO).mod(positive(pool.depth()));
    }

    @Override
    protected BigInteger unmeasuredSize(Ring ring) {
        return BigInteger.ZERO;
    }

    /** Whether each operand is a value of its type. */
    boolean isWellTyped() {
        return kind.operands().stream().allMatch(operand -> {
            BigInteger value = operands.getOrDefault(operand.name(), BigInteger.ZERO);
            return switch (operand.type()) {
                case ValueType.Payload payload -> true;
                case ValueType.IntList(Range range) -> items.stream().allMatch(item -> range.contains(item.getFirst()));
                case ValueType.Named(Enumeration type)
                when type.style() != Enumeration.Style.FLAGS ->
                    type.member(value.longValue()).isPresent();
                default -> operand.type().range().contains(value);
            };
        });
    }
}
