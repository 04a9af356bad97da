package org.ringsmith.dsl.diff.proof;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.question.BitRun;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;

/** The values that a write gives a layout's fields, by their paths. */
record Written(Terms terms, Layout layout, Map<String, Value> fields) {
    /** {@code number} is 0 unless it is set. */
    record Value(Field field, Term isSet, Term number) {}

    /** This, or the other write of the same layout if the condition holds. */
    Written unless(Term condition, Written other) {
        Map<String, Value> merged = new LinkedHashMap<>();
        for (Value value : Stream.concat(fields.values().stream(), other.fields.values().stream())
                .toList()) {
            Field field = value.field();
            Value mine = of(field);
            Value theirs = other.of(field);
            merged.put(
                    field.path(),
                    new Value(
                            field,
                            condition.choose(theirs.isSet(), mine.isSet()),
                            condition.choose(theirs.number(), mine.number())));
        }
        return new Written(terms, layout, merged);
    }

    Value of(Field field) {
        return fields.getOrDefault(field.path(), new Value(field, terms.no(), terms.no()));
    }

    List<Term> bytes() {
        List<Term> bytes = new ArrayList<>(Collections.nCopies(layout.byteSize(), terms.no()));
        for (Value value : fields.values()) {
            Term raw = value.isSet().choose(raw(value), terms.no());
            for (BitRun run : BitRun.of(value.field())) {
                Term bits = raw.slice(run.lowInValue() + run.bits() - 1, run.lowInValue());
                bytes.set(run.byteOffset(), bytes.get(run.byteOffset()).or(bits.times(1L << run.lowInByte())));
            }
        }
        return bytes;
    }

    private Term raw(Value value) {
        Field.Encoding encoding = value.field().encoding();
        if (encoding.scale() == 1) {
            return value.number().plus(-encoding.bias());
        }
        // Counted from the least value, the dividend is not negative.
        BigInteger least = value.field().range().min();
        return value.number()
                .minus(terms.of(least))
                .dividedBy(terms.of(encoding.scale()))
                .plus(terms.of(encoding.raw(least)));
    }
}
