package org.ringsmith.dsl.diff.rules;

import java.util.Objects;
import org.ringsmith.dsl.diff.match.Slot;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;

/** What the source verdict knows of the generated Java. The generator's tests hold it against the real classes. */
final class JavaTypes {
    /** Past this many, a {@code Value} holds a copy of the bytes. */
    static final int MAX_COMPONENTS = 120;

    private JavaTypes() {}

    static String of(Constant constant) {
        return constant.value().bitLength() < Integer.SIZE ? "int" : "long";
    }

    static String codeOf(Enumeration codes) {
        return of(codes.range());
    }

    static boolean isSame(ValueType old, ValueType now) {
        return of(old).equals(of(now));
    }

    /** Whether the getter and setters keep their types, and {@code encode} and {@code Value} still take the field. */
    static boolean keepsAccessors(Slot old, Slot now) {
        Enumeration codes = old.type();
        boolean hadEnumSetter = codes != null && codes.style() != Enumeration.Style.FLAGS && old.count() == 0;
        return of(old).equals(of(now))
                && (old.fixed() == null) == (now.fixed() == null)
                && old.isSplit() == now.isSplit()
                && (!hadEnumSetter
                        || (now.type() != null
                                && now.type()
                                        .name()
                                        .equals(Objects.requireNonNull(codes).name())));
    }

    /** {@code encode} and {@code Value} take every field that is not fixed, and a getter's name must stay unique. */
    static boolean canBeAdded(Slot slot, Layout layout) {
        return slot.fixed() != null
                && slot.first().choices().isEmpty()
                && layout.fields().stream()
                                .filter(field -> field.name().equals(slot.name()))
                                .count()
                        == 1;
    }

    private static String of(Slot slot) {
        boolean plain = slot.encoding().equals(Field.Encoding.PLAIN);
        if (slot.bits() > Long.SIZE
                || (slot.count() > 0 && slot.first().wordSize() == 1 && slot.bits() == 8 && plain)) {
            return "byte[]";
        }
        if (slot.bits() == 1 && plain && slot.type() == null && slot.count() == 0) {
            return "boolean";
        }
        boolean small = plain
                ? slot.bits() <= Integer.SIZE
                : Range.signed(Integer.SIZE).contains(slot.first().range());
        return (small ? "int" : "long") + (slot.count() > 0 ? "[]" : "");
    }

    private static String of(ValueType type) {
        return switch (type) {
            case ValueType.Bool bool -> "boolean";
            case ValueType.Int(Range range) -> of(range);
            case ValueType.IntList list -> "long[]";
            case ValueType.Named(Enumeration codes) ->
                codes.style() == Enumeration.Style.FLAGS ? codeOf(codes) : codes.name();
            case ValueType.Kind kind -> kind.requests().name();
            case ValueType.Payload payload -> "payload";
        };
    }

    private static String of(Range range) {
        return range.bits() <= Integer.SIZE ? "int" : "long";
    }
}
