package org.ringsmith.dsl.resolve.layout;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Modifier;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Versioned;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.resolve.scope.Values;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** What follows a field's place: its enum, its encoding and its fixed value. */
final class FieldTraits {
    /** The word that holds a field. */
    record Word(int byteOffset, int byteSize, ByteOrder order) {}

    private final Scope scope;
    private final String name;
    private final int bits;
    private final int count;
    private final Origin origin;
    private @Nullable Enumeration type;
    private boolean typeIsUnknown;
    private Field.Encoding encoding = Field.Encoding.PLAIN;
    private @Nullable Long fixed;

    FieldTraits(Scope scope, String name, int bits, int count, Origin origin) {
        this.scope = scope;
        this.name = name;
        this.bits = bits;
        this.count = count;
        this.origin = origin;
    }

    Field field(Place place, Word word, int lowBit, int since) {
        return new Field(
                place.prefix() + name,
                word.byteOffset(),
                word.byteSize(),
                word.order(),
                lowBit,
                bits,
                count,
                type,
                encoding,
                fixed,
                List.of(),
                since,
                origin);
    }

    void type(String typeName, Span use) {
        type = scope.enumeration(typeName, use).orElse(null);
        if (type != null) {
            checkWidth(type, use);
        } else if (!typeName.equals("bool")) {
            typeIsUnknown = true;
            scope.unresolved(typeName, use, EnumDecl.class);
            scope.inquiry().offer(typeName, "enum", Candidate.builtIn(bits == 1 ? List.of("bool") : List.of()));
        } else if (bits != 1) {
            scope.error(CoreCode.TYPE_MISMATCH, use, "a bool is one bit, but '%s' has %s".formatted(name, bits));
        }
    }

    /** A pin and a mark are for any member, and say nothing of what it holds. */
    static boolean isTrait(Modifier modifier) {
        return !modifier.getKeyword().equals("@") && !modifier.getKeyword().equals("since");
    }

    FieldTraits with(List<Modifier> modifiers) {
        if (modifiers.isEmpty()) {
            return this;
        }
        Map<String, Modifier> given = new HashMap<>();
        for (Modifier modifier : modifiers) {
            String keyword = modifier.getKeyword();
            if (!isTrait(modifier)) {
                continue;
            }
            if (bits > Long.SIZE || (count > 0 && keyword.equals("="))) {
                misplaced(modifier, "is for one number of at most 64 bits");
            } else if (given.putIfAbsent(keyword, modifier) != null) {
                misplaced(modifier, "is given twice");
            }
        }
        Optional.ofNullable(given.get("as")).ifPresent(this::typeAs);
        encode(given);
        Optional.ofNullable(given.get("="))
                .filter(modifier -> !typeIsUnknown)
                .ifPresent(modifier -> fix(modifier.getValue()));
        return this;
    }

    private void typeAs(Modifier modifier) {
        if (type != null) {
            misplaced(modifier, "gives '" + name + "' a second type");
        } else if (modifier.getValue() instanceof NameExpr typeName) {
            type(typeName.getName(), Syntax.span(typeName));
        } else {
            Values.mismatch(scope, modifier.getValue(), "the name of an enum");
        }
    }

    private void checkWidth(Enumeration codes, Span use) {
        Enumeration.Member widest = scope.session().widestOf(codes).orElse(null);
        int needed = widest == null ? 0 : Long.SIZE - Long.numberOfLeadingZeros(widest.value());
        if (widest != null && needed > bits) {
            String message = "'%s' has %s bits, but '%s' needs %s: '%s' is %s"
                    .formatted(
                            name,
                            bits,
                            codes.name(),
                            needed,
                            widest.name(),
                            Values.show(Range.unsignedValue(widest.value())));
            scope.report(Finding.of(CoreCode.TOO_WIDE, use, message)
                    .withRelated(widest.origin().name(), "the widest member"));
        }
    }

    private void encode(Map<String, Modifier> given) {
        List<Modifier> numeric = Stream.of("signed", "scale", "bias")
                .map(given::get)
                .filter(Objects::nonNull)
                .toList();
        if (type != null) {
            numeric.forEach(modifier -> misplaced(modifier, "is for numbers, and '" + name + "' holds an enum"));
        } else if (!numeric.isEmpty()) {
            encoding = new Field.Encoding(
                    given.containsKey("signed"),
                    number(given.get("scale"), 1, 1),
                    number(given.get("bias"), Long.MIN_VALUE, 0));
            Range range = range();
            if (range.bits() > Long.SIZE) {
                scope.error(
                        CoreCode.TOO_WIDE,
                        origin.name(),
                        "the values of '%s' take %s bits, but a value has at most 64".formatted(name, range.bits()));
                encoding = Field.Encoding.PLAIN;
            }
        }
    }

    private long number(@Nullable Modifier modifier, long min, long fallback) {
        return modifier == null
                ? fallback
                : scope.folder()
                        .evaluate(modifier.getValue(), "the " + modifier.getKeyword(), min, Long.MAX_VALUE)
                        .orElse(fallback);
    }

    private void fix(Expression expression) {
        if (type != null) {
            fixed = Values.of(scope, expression, new ValueType.Named(type))
                    .map(Mapping.Value::number)
                    .orElse(null);
            return;
        }
        BigInteger value = scope.evaluate(expression).orElse(null);
        if (value == null) {
            return;
        }
        BigInteger[] rawAndRest = value.subtract(BigInteger.valueOf(encoding.bias()))
                .divideAndRemainder(BigInteger.valueOf(encoding.scale()));
        if (!range().contains(value)) {
            scope.error(
                    CoreCode.TOO_WIDE,
                    Syntax.span(expression),
                    "%s does not fit in '%s', whose %s bits hold %s"
                            .formatted(Values.show(value), name, bits, range()));
        } else if (rawAndRest[1].signum() != 0) {
            scope.error(
                    CoreCode.OUT_OF_RANGE,
                    Syntax.span(expression),
                    "'%s' counts in steps of %s and cannot hold %s".formatted(name, encoding.scale(), value));
        } else {
            fixed = rawAndRest[0].and(Range.unsigned(bits).max()).longValue();
        }
    }

    private Range range() {
        return field(Place.TOP, new Word(0, Long.BYTES, ByteOrder.LITTLE_ENDIAN), 0, Versioned.FIRST)
                .range();
    }

    private void misplaced(Modifier modifier, String why) {
        scope.error(CoreCode.MISPLACED, Syntax.span(modifier), "'" + modifier.getKeyword() + "' " + why);
    }
}
