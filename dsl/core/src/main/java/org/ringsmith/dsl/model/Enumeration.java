package org.ringsmith.dsl.model;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * Named codes.
 *
 * @param builtIn whether it belongs to the verbs library, whose Java types are the runtime's
 */
public record Enumeration(String name, Style style, List<Member> members, boolean builtIn, Origin origin) {

    public enum Style {
        ENUM,
        FLAGS,
        ERRORS
    }

    /**
     * One code.
     *
     * @param value unsigned
     * @param text an error's message, or empty
     */
    public record Member(String name, long value, String text, Origin origin) {}

    public Optional<Member> member(String memberName) {
        return members.stream().filter(m -> m.name().equals(memberName)).findFirst();
    }

    public Optional<Member> member(long value) {
        return members.stream().filter(m -> m.value() == value).findFirst();
    }

    /** The members, taken as flags, whose bits are all set in the value. */
    public List<Member> flagsIn(long value) {
        return members.stream()
                .filter(flag -> flag.value() != 0 && (value & flag.value()) == flag.value())
                .toList();
    }

    /** From 0 to the greatest code, or to all flags joined. */
    public Range range() {
        long max = 0;
        for (Member member : members) {
            if (style == Style.FLAGS) {
                max |= member.value();
            } else if (Long.compareUnsigned(member.value(), max) > 0) {
                max = member.value();
            }
        }
        return new Range(BigInteger.ZERO, Range.unsignedValue(max));
    }
}
