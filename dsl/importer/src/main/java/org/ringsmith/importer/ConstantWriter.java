package org.ringsmith.importer;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.ringsmith.importer.c.Constant;
import org.ringsmith.importer.c.Enumeration;
import org.ringsmith.importer.c.Value;
import org.ringsmith.importer.mask.MaskFinder;

/** Writes enums, and the constants that have not become fields. */
final class ConstantWriter {
    private final Names declarations;
    private final Set<String> consumed;
    private final IdentityHashMap<Enumeration, String> typeNames = new IdentityHashMap<>();
    private final List<Enumeration> used = new ArrayList<>();

    ConstantWriter(Names declarations, Set<String> consumed) {
        this.declarations = declarations;
        this.consumed = consumed;
    }

    /** Those that have been given a type's name. */
    List<Enumeration> used() {
        return used;
    }

    /** Empty for an enum that can only be a list of constants. */
    String typeName(Enumeration enumeration) {
        return typeNames.computeIfAbsent(enumeration, e -> {
            boolean isType = !e.name().isEmpty()
                    && !e.members().isEmpty()
                    && e.members().stream()
                            .noneMatch(member -> member.value().number().signum() < 0
                                    || consumed.contains(member.name())
                                    || MaskFinder.namesShift(member.name()));
            if (isType) {
                used.add(e);
            }
            return isType ? declarations.claimType(e.name()) : "";
        });
    }

    /** Empty if nothing is left of it. */
    String enumeration(Enumeration enumeration) {
        String name = typeName(enumeration);
        Text text = new Text();
        if (name.isEmpty()) {
            String constants = String.join(
                    "", enumeration.members().stream().map(this::constant).toList());
            return constants.isEmpty() ? "" : text.comment(enumeration.doc()) + constants;
        }
        boolean flags = isFlags(enumeration);
        boolean hex = flags || enumeration.members().stream().anyMatch(member -> prefersHex(member.value()));
        text.doc(enumeration.doc()).line((flags ? "flags " : "enum ") + name + " {");
        Set<BigInteger> codes = new HashSet<>();
        if (!enumeration.members().stream()
                .allMatch(member -> codes.add(member.value().number()))) {
            text.line("allow duplicate-code \"the header gives one code several names\"");
        }
        Names names = new Names();
        for (Constant member : enumeration.members()) {
            text.doc(member.doc())
                    .line(names.claim(member.name()) + " = "
                            + number(member.value().number(), hex));
        }
        return text.line("}").toString();
    }

    private static boolean isFlags(Enumeration enumeration) {
        return enumeration.members().stream()
                .map(Constant::value)
                .allMatch(value -> value.shifted() && value.number().bitCount() == 1);
    }

    /** Empty if it has become a field. */
    String constant(Constant constant) {
        if (consumed.contains(constant.name())) {
            return "";
        }
        Value value = constant.value();
        return new Text()
                .doc(constant.doc())
                .line("const " + declarations.claim(constant.name()) + " = "
                        + number(value.number(), prefersHex(value)))
                .toString();
    }

    private static boolean prefersHex(Value value) {
        return value.spelling() != Value.Spelling.PLAIN || value.number().bitLength() > Short.SIZE;
    }

    private static String number(BigInteger number, boolean hex) {
        return hex && number.signum() >= 0 ? "0x" + number.toString(16) : number.toString();
    }
}
