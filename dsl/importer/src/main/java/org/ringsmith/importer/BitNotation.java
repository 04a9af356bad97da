package org.ringsmith.importer;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.importer.c.CType;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.source.Identifiers;

/** Tells the structs in which each C byte stands for a bit, as in {@code struct x_bits { u8 qpn[0x18]; }}. */
final class BitNotation {
    private final Set<Struct> inBits = new HashSet<>();
    private final Map<Struct, Boolean> onlyArrays = new HashMap<>();
    private final Map<Struct, String> doubts = new HashMap<>();
    private final Set<List<String>> families = new HashSet<>();

    BitNotation(Collection<Struct> structs) {
        for (Struct struct : structs) {
            if (isNamedSo(struct) && holdsOnlyArrays(struct)) {
                spread(struct);
                families.add(family(struct));
            }
        }
    }

    /** What a bit struct holds counts bits too, whatever it is called. */
    private void spread(Struct struct) {
        if (inBits.add(struct)) {
            inner(struct).forEach(this::spread);
        }
    }

    boolean countsBits(Struct struct) {
        return inBits.contains(struct);
    }

    /** Why it is not clear whether the struct counts bits or bytes, or empty. */
    String doubt(Struct struct) {
        String doubt = doubts.get(struct);
        if (doubt == null) {
            doubt = countsBits(struct) ? "" : isNamedSo(struct) ? oddMember(struct) : oddName(struct);
            doubts.put(struct, doubt);
        }
        return doubt;
    }

    private String oddMember(Struct struct) {
        boolean hasBitfields = struct.members().stream().anyMatch(member -> member.bitfieldWidth() > 0);
        return hasBitfields || !holdsAnyArray(struct)
                ? ""
                : struct.members().stream()
                        .filter(member -> !isArrayOfBits(member))
                        .findFirst()
                        .map(odd ->
                                "its name says that it counts bits, but %s at line %d is no array of u8, nor made of them"
                                        .formatted(
                                                odd.name().isEmpty() ? "the member" : odd.name(),
                                                odd.place().line()))
                        .orElse("");
    }

    private String oddName(Struct struct) {
        boolean alike = families.contains(family(struct))
                || inner(struct).anyMatch(held -> isNamedSo(held) && countsBits(held))
                || (!families.isEmpty()
                        && struct.members().stream()
                                .anyMatch(member -> member.name().startsWith("reserved_at_")));
        return alike && holdsOnlyArrays(struct)
                ? "it is written like the structs that count bits, but its name does not end in _bits"
                : "";
    }

    private static boolean isNamedSo(Struct struct) {
        return struct.name().matches(".*_bits(_?\\d+|_t)?");
    }

    /** The vendor and one more part of its name. */
    private static List<String> family(Struct struct) {
        return Identifiers.parts(struct.name()).stream().limit(2).toList();
    }

    private boolean holdsOnlyArrays(Struct struct) {
        Boolean only = onlyArrays.get(struct);
        if (only == null) {
            only = struct.members().stream().allMatch(this::isArrayOfBits);
            onlyArrays.put(struct, only);
        }
        return only;
    }

    private boolean isArrayOfBits(Struct.Member member) {
        return Shape.of(member.type()).element() instanceof Struct inner ? holdsOnlyArrays(inner) : isByteArray(member);
    }

    private boolean holdsAnyArray(Struct struct) {
        return struct.members().stream().anyMatch(BitNotation::isByteArray)
                || inner(struct)
                        .anyMatch(held -> held.name().isEmpty()
                                ? holdsAnyArray(held)
                                : countsBits(held) || !doubt(held).isEmpty());
    }

    private static boolean isByteArray(Struct.Member member) {
        Shape shape = Shape.of(member.type());
        return shape.isArray() && shape.element() instanceof CType.Scalar scalar && scalar.byteSize() == 1;
    }

    private static Stream<Struct> inner(Struct struct) {
        return struct.members().stream()
                .flatMap(member ->
                        Shape.of(member.type()).element() instanceof Struct held ? Stream.of(held) : Stream.empty());
    }
}
