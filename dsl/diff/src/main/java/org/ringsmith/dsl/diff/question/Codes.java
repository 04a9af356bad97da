package org.ringsmith.dsl.diff.question;

import java.math.BigInteger;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;

/** What {@link DeviceMatch#translate} does to a number, as a formula. */
public record Codes(Terms terms, DeviceMatch device) {
    static Term isNamed(Terms terms, Term value, Enumeration codes) {
        return codes.style() == Enumeration.Style.FLAGS || codes.members().isEmpty()
                ? value.and(terms.of(codes.range().max())).is(value)
                : terms.any(codes.members().stream().map(member -> value.is(code(terms, member))));
    }

    /** Whether the value is one of the enum's codes that pass the test. */
    Term isAmong(Term value, Enumeration codes, LongPredicate test) {
        return terms.any(codes.members().stream()
                .filter(member -> test.test(member.value()))
                .map(member -> value.is(code(terms, member))));
    }

    /** The new number for what an old number meant. */
    public Term translate(Term value, ValueType old, ValueType now) {
        if (old instanceof ValueType.Kind(Requests requests)) {
            return byTable(
                    value,
                    IntStream.range(0, requests.kinds().size()).mapToObj(BigInteger::valueOf),
                    kind -> device.translate(kind, old, now));
        }
        return translate(value, DeviceMatch.enumerationOf(old), DeviceMatch.enumerationOf(now));
    }

    public Term translate(Term value, @Nullable Enumeration old, @Nullable Enumeration now) {
        if (old == null || now == null) {
            return value;
        }
        List<Pairing.Pair<Enumeration.Member>> members =
                device.codes(old, now).members.pairs();
        if (members.stream()
                .allMatch(pair -> pair.before().value() == pair.after().value())) {
            return value;
        }
        if (old.style() != Enumeration.Style.FLAGS) {
            return byTable(
                    value,
                    old.members().stream().map(member -> Range.unsignedValue(member.value())),
                    code -> device.translate(code, old, now));
        }
        Term known = terms.no();
        Term translated = terms.no();
        for (Pairing.Pair<Enumeration.Member> pair : members) {
            Term flag = code(terms, pair.before());
            Term isSet = flag.isNotZero().and(value.and(flag).is(flag));
            known = known.or(isSet.choose(flag, terms.no()));
            translated = translated.or(isSet.choose(code(terms, pair.after()), terms.no()));
        }
        return translated.or(value.xor(known));
    }

    private Term byTable(Term value, Stream<BigInteger> keys, UnaryOperator<BigInteger> table) {
        Term result = value;
        for (BigInteger key : keys.toList()) {
            BigInteger other = table.apply(key);
            result = other.equals(key) ? result : value.is(terms.of(key)).choose(terms.of(other), result);
        }
        return result;
    }

    private static Term code(Terms terms, Enumeration.Member member) {
        return terms.of(Range.unsignedValue(member.value()));
    }
}
