package org.ringsmith.dsl.diff.question;

import java.math.BigInteger;
import java.util.List;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.Alike;
import org.ringsmith.dsl.diff.match.CodeMatch;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.show.Shown;

/**
 * Bytes that the device has written, which both versions share and each reads by its own layout.
 *
 * @param name what the names of its fields start with in an example; it tells one memory from another
 */
public record DeviceMemory(Question question, Unknowns unknowns, String name, Layout before, Layout after) {
    /** Unless the view is literal, a field that was there before has the value that it had, wherever it now lies. */
    public Reading read(Field field, boolean isNew) {
        Terms terms = unknowns.terms;
        DeviceMatch device = question.device();
        // Another layout altogether has no changes reported for it, and so must be held to the old bytes.
        boolean followsFields =
                isNew && !question.view().isLiteral() && device.layouts.joins(before.name(), after.name());
        Field source = followsFields
                ? device.layout(before, after)
                        .leafOfNew(field.path())
                        .map(Pairing.Pair::before)
                        .orElse(field)
                : field;
        Term value = decode(source);
        if (before.fields().stream().anyMatch(old -> Alike.equal(old, source))) {
            ValueType type =
                    source.type() == null ? new ValueType.Int(source.range()) : new ValueType.Named(source.type());
            unknowns.define(Shown.Role.OPERAND, name + source.path(), type, () -> value);
        }
        Enumeration old = source.type();
        Enumeration now = field.type();
        if (!followsFields || old == null || now == null) {
            return Reading.of(terms, value);
        }
        CodeMatch match = device.codes(old, now);
        Codes codes = new Codes(terms, device);
        return new Reading(
                codes.translate(value, old, now),
                codes.isAmong(value, now, match::isTakenByOldCode).not(),
                codes.isAmong(value, now, match::isNew));
    }

    public Term byteAt(int offset) {
        return unknowns.unnamed(List.of(name, offset), Range.unsigned(8));
    }

    private Term decode(Field field) {
        Terms terms = unknowns.terms;
        Term raw = terms.no();
        for (BitRun run : BitRun.of(field)) {
            Term bits = byteAt(run.byteOffset()).slice(run.lowInByte() + run.bits() - 1, run.lowInByte());
            raw = raw.or(bits.times(terms.of(BigInteger.ONE.shiftLeft(run.lowInValue()))));
        }
        Field.Encoding encoding = field.encoding();
        int top = field.bits() - 1;
        Term number =
                encoding.signed() ? raw.minus(raw.slice(top, top).times(terms.of(BigInteger.TWO.shiftLeft(top)))) : raw;
        return number.times(encoding.scale()).plus(encoding.bias());
    }
}
