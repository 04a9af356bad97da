package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;

/**
 * The inputs of one trial of a queue, by their old names: operands, context values, counters and a completion's bytes.
 * Each is drawn when it is first read.
 */
public final class Sample {
    /** What the names of the queue's context values start with. */
    static final String CONTEXT = "context ";

    /** Values to try instead. */
    record Hint(Map<String, BigInteger> values) {}

    private final Map<String, BigInteger> values;
    private final Random random;

    Sample(Random random) {
        this(new LinkedHashMap<>(), random);
    }

    private Sample(Map<String, BigInteger> values, Random random) {
        this.values = values;
        this.random = random;
    }

    BigInteger get(String input, Function<Random, BigInteger> draw) {
        BigInteger value = values.get(input);
        if (value == null) {
            // Drawing one input may read others.
            value = draw.apply(random);
            values.put(input, value);
        }
        return value;
    }

    Sample with(Hint hint) {
        Sample copy = new Sample(new LinkedHashMap<>(values), random);
        copy.values.putAll(hint.values());
        return copy;
    }

    /** A copy with just the context. */
    Sample context(Random next) {
        Sample copy = new Sample(new LinkedHashMap<>(values), next);
        copy.values.keySet().removeIf(name -> !name.startsWith(CONTEXT));
        return copy;
    }

    /** A copy in which a few inputs, or now and then many, are drawn again. The context, with its rules, mostly stays. */
    Sample shaken() {
        Sample copy = new Sample(new LinkedHashMap<>(values), random);
        int oneIn = random.nextInt(4) == 0 ? 2 : Math.max(2, values.size() / 2);
        boolean contextToo =
                random.nextInt(4) == 0 || values.keySet().stream().allMatch(name -> name.startsWith(CONTEXT));
        copy.values.keySet().removeIf(name -> (contextToo || !name.startsWith(CONTEXT)) && random.nextInt(oneIn) == 0);
        return copy;
    }

    static BigInteger draw(ValueType type, Random random) {
        if (type instanceof ValueType.Named(Enumeration codes)
                && !codes.members().isEmpty()) {
            List<Enumeration.Member> members = codes.members();
            return Range.unsignedValue(
                    codes.style() == Enumeration.Style.FLAGS
                            ? members.stream()
                                    .filter(flag -> random.nextBoolean())
                                    .mapToLong(Enumeration.Member::value)
                                    .reduce(0, (a, b) -> a | b)
                            : members.get(random.nextInt(members.size())).value());
        }
        return draw(type.range(), random);
    }

    /** Small values and the ends of the range are as likely as large ones. */
    static BigInteger draw(Range range, Random random) {
        BigInteger span = range.max().subtract(range.min());
        int bits = switch (random.nextInt(8)) {
            case 0 -> -1;
            case 1, 2, 3 -> span.bitLength();
            default -> random.nextInt(span.bitLength() + 1);
        };
        return bits < 0 ? range.max() : range.min().add(new BigInteger(bits, random).mod(span.add(BigInteger.ONE)));
    }

    /** Mostly a power of two, as the sizes of a ring must be. */
    static BigInteger drawSize(Range range, Random random) {
        BigInteger any = draw(range, random);
        BigInteger power = BigInteger.ONE.shiftLeft(Math.max(any.bitLength() - 1, 0));
        return random.nextInt(8) > 0 && range.contains(power) ? power : any;
    }
}
