package org.ringsmith.importer.mask;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ringsmith.importer.c.Struct;

/** The lines between two members of a struct; {@code above} and {@code below} are null at its ends. */
public record Gap(Struct struct, Struct.@Nullable Member above, Struct.@Nullable Member below) {
    /** Where the mask is defined, if that is within one of these structs. */
    public static Optional<Gap> of(List<Struct> structs, Mask mask) {
        return structs.stream()
                .filter(struct -> encloses(struct, mask))
                .max(Comparator.comparingInt(struct -> struct.place().line()))
                .map(struct -> within(struct, mask));
    }

    private static boolean encloses(Struct struct, Mask mask) {
        int line = mask.place().line();
        return struct.place().line() < line
                && line < struct.lastLine()
                && struct.place().file().equals(mask.place().file());
    }

    private static Gap within(Struct struct, Mask mask) {
        Struct.Member above = null;
        for (Struct.Member member : struct.members()) {
            if (member.place().line() > mask.place().line()) {
                return new Gap(struct, above, member);
            }
            if (member.type().plain() instanceof Struct inner && encloses(inner, mask)) {
                return within(inner, mask);
            }
            above = member;
        }
        return new Gap(struct, above, null);
    }
}
