package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Stmt;

/** What expressions and assignments mean, by the manual: on exact numbers and bit by bit, with none of the planners. */
final class Meaning {
    /** The description refuses the request or the completion. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refused() {
            super(null, null, false, false);
        }
    }

    private final Function<Expr, BigInteger> inputs;
    private final Map<String, List<Map<String, BigInteger>>> lists;
    private final Map<String, Map<String, BigInteger>> bound = new HashMap<>();
    private final Map<String, Integer> visited = new HashMap<>();

    /** Whether a division has had operands that it is not defined for, which only a later refusal makes harmless. */
    boolean undefined;

    /** Is told each part that is evaluated. */
    BiConsumer<Expr, BigInteger> observer = (expr, value) -> {};

    /** An item of a list maps its members to their values; an integer's only member is the empty name. */
    Meaning(Function<Expr, BigInteger> inputs, Map<String, List<Map<String, BigInteger>>> lists) {
        this.inputs = inputs;
        this.lists = lists;
    }

    static <V> V get(Map<String, V> values, String name) {
        return Objects.requireNonNull(values.get(name), name);
    }

    static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }

    static void require(boolean holds) {
        if (!holds) {
            throw new Refused();
        }
    }

    boolean holds(Expr condition) {
        return of(condition).signum() != 0;
    }

    BigInteger of(Expr expr) {
        BigInteger value = compute(expr);
        observer.accept(expr, value);
        return value;
    }

    private BigInteger compute(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> literal.value();
            case Expr.Not not -> truth(!holds(not.operand()));
            case Expr.Binary binary -> binary(binary);
            case Expr.OneOf oneOf -> {
                BigInteger subject = of(oneOf.subject());
                yield truth(oneOf.values().stream().anyMatch(v -> v.value().equals(subject)));
            }
            case Expr.Conditional choice -> of(holds(choice.condition()) ? choice.then() : choice.otherwise());
            case Expr.Slice(Expr whole, int high, int low) ->
                of(whole).shiftRight(low).mod(BigInteger.ONE.shiftLeft(high - low + 1));
            case Expr.Checked checked -> {
                BigInteger value = of(checked.operand());
                require(checked.range().contains(value));
                yield value;
            }
            case Expr.Lookup lookup -> lookUp(lookup);
            case Expr.Count count -> BigInteger.valueOf(items(count.items()).size());
            case Expr.Element element -> {
                List<Map<String, BigInteger>> items = items(element.items());
                require(element.index() < items.size());
                yield get(items.get(element.index()), element.member());
            }
            case Expr.ItemIndex index -> BigInteger.valueOf(get(visited, index.variable()));
            case Expr.Item item -> get(get(bound, item.variable()), item.member());
            default -> inputs.apply(expr);
        };
    }

    private BigInteger binary(Expr.Binary binary) {
        BigInteger a = of(binary.left());
        Supplier<BigInteger> b = () -> of(binary.right());
        return switch (binary.operator()) {
            case AND -> truth(a.signum() != 0 && holds(binary.right()));
            case OR -> truth(a.signum() != 0 || holds(binary.right()));
            case ADD -> a.add(b.get());
            case SUBTRACT -> a.subtract(b.get());
            case MULTIPLY -> a.multiply(b.get());
            case DIVIDE -> divide(a, b.get())[0];
            case REMAINDER -> divide(a, b.get())[1];
            case UNITS -> {
                BigInteger[] division = divide(a, b.get());
                yield division[0].add(truth(division[1].signum() != 0));
            }
            case MIN -> a.min(b.get());
            case MAX -> a.max(b.get());
            case POWER_OF_TWO -> powerOfTwoFrom(a.max(b.get()));
            case BIT_AND -> a.and(b.get());
            case BIT_OR -> a.or(b.get());
            case BIT_XOR -> a.xor(b.get());
            case EQUAL -> truth(a.equals(b.get()));
            case NOT_EQUAL -> truth(!a.equals(b.get()));
            case LESS -> truth(a.subtract(b.get()).signum() < 0);
            case LESS_EQUAL -> truth(a.subtract(b.get()).signum() <= 0);
            case GREATER -> truth(a.subtract(b.get()).signum() > 0);
            case GREATER_EQUAL -> truth(a.subtract(b.get()).signum() >= 0);
        };
    }

    /** The quotient and the remainder. */
    private BigInteger[] divide(BigInteger left, BigInteger right) {
        if (left.signum() < 0 || right.signum() <= 0) {
            undefined = true;
            return new BigInteger[] {BigInteger.ZERO, BigInteger.ZERO};
        }
        return left.divideAndRemainder(right);
    }

    private static BigInteger powerOfTwoFrom(BigInteger least) {
        BigInteger power = BigInteger.ONE;
        while (power.compareTo(least) < 0) {
            power = power.add(power);
        }
        return power;
    }

    private BigInteger lookUp(Expr.Lookup lookup) {
        long[] keys = lookup.arguments().stream()
                .mapToLong(key -> of(key).longValue())
                .toArray();
        Mapping.Value value = lookup.mapping().lookup(keys).orElseThrow(Refused::new);
        BigInteger signed = BigInteger.valueOf(value.number());
        return lookup.mapping().result().range().contains(signed) ? signed : signed.add(BigInteger.ONE.shiftLeft(64));
    }

    List<Map<String, BigInteger>> items(Items items) {
        return switch (items) {
            case Items.Operand operand -> get(lists, operand.path());
            case Items.Take take ->
                items(take.source()).stream().limit(take.count()).toList();
            case Items.Skip skip ->
                items(skip.source()).stream().skip(skip.count()).toList();
            case Items.Where where -> {
                List<Map<String, BigInteger>> kept = new ArrayList<>();
                forEach(where.variable(), where.source(), () -> {
                    if (holds(where.condition())) {
                        kept.add(get(bound, where.variable()));
                    }
                });
                yield kept;
            }
        };
    }

    void forEach(String variable, Items items, Runnable body) {
        Map<String, BigInteger> outer = bound.get(variable);
        int index = 0;
        for (Map<String, BigInteger> item : items(items)) {
            bound.put(variable, item);
            visited.put(variable, index++);
            body.run();
        }
        if (outer != null) {
            bound.put(variable, outer);
        }
    }

    /** A layout's bytes, with zeros where nothing is assigned. */
    byte[] encode(int byteSize, List<Stmt.Assignment> assignments) {
        byte[] bytes = new byte[byteSize];
        for (Stmt.Assignment assignment : assignments) {
            if (holds(assignment.guard())) {
                Field.Encoding encoding = assignment.field().encoding();
                BigInteger unbiased = of(assignment.value()).subtract(BigInteger.valueOf(encoding.bias()));
                setRaw(bytes, assignment.field(), unbiased.divide(BigInteger.valueOf(encoding.scale())));
            }
        }
        return bytes;
    }

    static void setRaw(byte[] bytes, Field field, BigInteger raw) {
        for (int bit = 0; bit < field.bits(); bit++) {
            int place = (int) field.memoryBit(bit);
            int mask = 1 << (place % 8);
            bytes[place / 8] = (byte) (raw.testBit(bit) ? bytes[place / 8] | mask : bytes[place / 8] & ~mask);
        }
    }

    static BigInteger read(byte[] bytes, Field field) {
        BigInteger raw = BigInteger.ZERO;
        for (int bit = 0; bit < field.bits(); bit++) {
            int place = (int) field.memoryBit(bit);
            raw = ((bytes[place / 8] >> (place % 8)) & 1) == 0 ? raw : raw.setBit(bit);
        }
        Field.Encoding encoding = field.encoding();
        if (encoding.signed() && raw.testBit(field.bits() - 1)) {
            raw = raw.subtract(BigInteger.ONE.shiftLeft(field.bits()));
        }
        return raw.multiply(BigInteger.valueOf(encoding.scale())).add(BigInteger.valueOf(encoding.bias()));
    }
}
