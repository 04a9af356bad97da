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
    private final Set<Struct> suspects = new HashSet<>();
    private final Map<List<String>, Integer> families = new HashMap<>();
    /** Those that are known to count bytes, whoever holds them. */
    private final Set<Struct> inBytes = new HashSet<>();

    BitNotation(Collection<Struct> structs) {
        List<Struct> named =
                structs.stream().distinct().filter(BitNotation::isNamedSo).toList();
        Stream<Struct> usedAsBytes = structs.stream()
                .filter(struct -> !isNamedSo(struct) && !holdsOnlyArrays(struct))
                .flatMap(BitNotation::inner);
        inBytes.addAll(Stream.concat(usedAsBytes, structs.stream().filter(struct -> struct.byteSize() % Byte.SIZE != 0))
                .filter(struct -> !struct.name().isEmpty() && !isNamedSo(struct))
                .toList());
        onlyArrays.clear();
        named.stream()
                .filter(struct -> holdsOnlyArrays(struct) && struct.byteSize() % Byte.SIZE == 0)
                .forEach(struct -> families.merge(family(struct), 1, Integer::sum));
        // One that is no whole number of bytes, and has no relatives, may as well be an ordinary struct.
        named.stream()
                .filter(struct -> holdsOnlyArrays(struct) && families.containsKey(family(struct)))
                .forEach(this::spread);
        named.stream().filter(struct -> !doubt(struct).isEmpty()).forEach(this::suspectHeld);
    }

    private void suspectHeld(Struct holder) {
        inner(holder)
                .filter(held -> !countsBits(held)
                        && !inBytes.contains(held)
                        && (held.name().isEmpty() || holdsOnlyArrays(held))
                        && suspects.add(held))
                .forEach(held -> {
                    doubts.put(held, "it may count bits, like the struct that holds it");
                    suspectHeld(held);
                });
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
        if (holdsOnlyArrays(struct)) {
            return "its name says that it counts bits, but they would make no whole number of bytes";
        }

        return isNamedAfterItsBitfields(struct) || !holdsAnyArray(struct)
                ? ""
                : struct.members().stream()
                        .filter(member -> !isArrayOfBits(member))
                        .findFirst()
                        .map(odd ->
                                "its name says that it counts bits, but %s at line %d is no array of u8, nor a struct that counts bits"
                                        .formatted(
                                                odd.name().isEmpty() ? "the member" : odd.name(),
                                                odd.place().line()))
                        .orElse("");
    }

    /** Bitfields of whole words, with at most one array beside them, as for padding. */
    private boolean isNamedAfterItsBitfields(Struct struct) {
        return struct.members().stream()
                        .anyMatch(member ->
                                member.bitfieldWidth() > 0 && member.type().byteSize() > 1)
                && struct.members().stream().filter(BitNotation::isByteArray).count() <= 1
                && !families.containsKey(family(struct));
    }

    private String oddName(Struct struct) {
        int relatives = families.getOrDefault(family(struct), 0);
        boolean wholeWords = struct.members().size() > 1 && struct.byteSize() % Integer.SIZE == 0;
        boolean alike = relatives > (wholeWords ? 0 : 1)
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

    /** The vendor and one more part of its name, such as {@code acme_ifc}. */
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
        return Shape.of(member.type()).element() instanceof Struct inner
                ? !inBytes.contains(inner) && holdsOnlyArrays(inner)
                : isByteArray(member);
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
