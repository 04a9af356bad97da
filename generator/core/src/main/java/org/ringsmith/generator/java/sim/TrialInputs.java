package org.ringsmith.generator.java.sim;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.CreationRule;
import org.ringsmith.generator.plan.queue.Form;

/** Makes up requests for a queue, always the same. They favour the edges of ranges, and the numbers that the entry names. */
final class TrialInputs {
    private static final int CONTEXTS = 8;
    private static final int TRIES_FOR_CONTEXTS = 200;
    private static final int LONGEST_LIST = 20;

    private final Random random = new Random(1);
    private final WorkQueue queue;
    private final List<BigInteger> named;
    private final List<Map<String, BigInteger>> contexts;

    TrialInputs(WorkQueue queue) {
        this.queue = queue;
        this.named = Stream.concat(
                        Stream.of(BigInteger.ZERO),
                        queue.entries().stream()
                                .flatMap(entry -> ExprTree.parts(entry.body()))
                                .flatMap(part ->
                                        part instanceof Expr.OneOf oneOf ? oneOf.values().stream() : Stream.of(part))
                                .flatMap(part -> part instanceof Expr.Literal literal
                                        ? Stream.of(literal.value())
                                        : Stream.empty()))
                .distinct()
                .toList();
        List<CreationRule> rules = CreationRule.of(List.of(queue), queue);
        this.contexts = IntStream.range(0, TRIES_FOR_CONTEXTS)
                .mapToObj(attempt -> context(1 + attempt / CONTEXTS))
                .filter(context -> rules.stream()
                        .allMatch(rule -> Boolean.TRUE.equals(eval(context).holds(rule.condition()))))
                .limit(CONTEXTS)
                .toList();
    }

    private static Eval eval(Map<String, BigInteger> context) {
        return new Eval(part -> context.get(((Expr.Input) part).name()), new Eval.Observer() {});
    }

    /** One value in about {@code odds} leaves its default. */
    private Map<String, BigInteger> context(int odds) {
        Map<String, BigInteger> context = new HashMap<>();
        for (Context.Value value : queue.context().values()) {
            Range range = value.type().range();
            boolean isFlag = range.equals(Range.BIT);
            BigInteger fallback = value.fallback() == null || oneIn(isFlag ? 2 : odds + 1)
                    ? null
                    : eval(context).value(value.fallback());
            BigInteger size = BigInteger.ONE.shiftLeft(random.nextInt(Math.min(range.bits(), 12) + 1));
            BigInteger chosen = !isFlag && value.type() instanceof ValueType.Int && range.contains(size) && !oneIn(4)
                    ? size
                    : of(value.type());
            context.put(value.name(), fallback != null && range.contains(fallback) ? fallback : chosen);
        }
        return context;
    }

    /** Empty if no context was found in which the queue can be created. */
    Optional<TrialRequest> request(Requests.Kind kind, Form form) {
        if (contexts.isEmpty()) {
            return Optional.empty();
        }
        TrialRequest request = new TrialRequest(queue, oneOf(contexts), random.nextInt(1 << 16), kind, form);
        Stream.of("#tag", "#link").forEach(name -> request.operands.put(name, in(Range.U32)));
        for (Variable operand : kind.operands()) {
            switch (operand.type()) {
                case ValueType.IntList(Range range) ->
                    times(4, LONGEST_LIST)
                            .forEach(i -> request.items.add(List.of(in(range), BigInteger.ZERO, BigInteger.ZERO)));
                case ValueType.Payload payload
                when form == Form.INLINE || !payload.mayBeBuffers() ->
                    times(70, TrialGuess.LONGEST_LIST).forEach(i -> request.bytes.add(in(Range.unsigned(Byte.SIZE))));
                case ValueType.Payload payload ->
                    times(4, LONGEST_LIST)
                            .forEach(i -> request.items.add(List.of(in(Range.U64), in(Range.U32), in(Range.U32))));
                default -> request.operands.put(operand.name(), of(operand.type()));
            }
        }
        return Optional.of(request);
    }

    /** The request with some of another's operands. One that was accepted leads to more that meet the same rules. */
    TrialRequest crossed(TrialRequest fresh, TrialRequest accepted) {
        TrialRequest child = (oneIn(2) ? fresh : accepted).blank(fresh.kind, fresh.form);
        fresh.operands.forEach((name, value) ->
                child.operands.put(name, oneIn(2) ? value : accepted.operands.getOrDefault(name, value)));
        TrialRequest lists = oneIn(3) ? accepted : fresh;
        child.items.addAll(lists.items);
        child.bytes.addAll(lists.bytes);
        return child;
    }

    private IntStream times(int usually, int most) {
        return IntStream.range(0, in(Range.of(0, oneIn(5) ? most : usually)).intValue());
    }

    boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private BigInteger of(ValueType type) {
        return type instanceof ValueType.Named(Enumeration codes) && codes.style() != Enumeration.Style.FLAGS
                ? Range.unsignedValue(oneOf(codes.members()).value())
                : in(type.range());
    }

    private BigInteger in(Range range) {
        BigInteger value = switch (random.nextInt(8)) {
            case 0 -> oneIn(2) ? range.min() : range.max();
            case 1 -> BigInteger.valueOf(random.nextInt(12) - 3);
            case 2 -> oneOf(named);
            case 3 -> oneOf(named).add(BigInteger.valueOf(oneIn(2) ? 1 : -1));
            case 4 -> BigInteger.ONE.shiftLeft(random.nextInt(range.bits() + 1));
            case 5 -> new BigInteger(random.nextInt(range.bits() + 1), random);
            default -> new BigInteger(Long.SIZE, random);
        };
        return range.contains(value)
                ? value
                : range.min().add(value.mod(range.max().subtract(range.min()).add(BigInteger.ONE)));
    }
}
