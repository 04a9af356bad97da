package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.importer.source.Place;

/** Places the members of one struct or union, by the System V rules and gcc's for packing. */
final class StructLayout {
    static final int NO_BITFIELD = -1;

    /** What attributes ask for; an alignment of 0 asks for none. */
    record Placement(boolean packed, int alignment) {}

    private final Struct struct;
    private final Placement whole;
    private final int packLimit;
    private final List<Struct.Member> members = new ArrayList<>();
    private long endBit;
    private int alignment = 1;

    /** {@code packLimit} is that of {@code #pragma pack}, or 0. */
    StructLayout(Struct struct, Placement whole, int packLimit) {
        this.struct = struct;
        this.whole = whole;
        this.packLimit = packLimit;
    }

    void add(String name, CType type, int bitfieldWidth, Placement own, Place place, String doc) {
        long bit = struct.isUnion() ? 0 : endBit;
        long typeAlignmentBits = 8L * type.alignment();
        if (bitfieldWidth == 0) {
            endBit = Math.max(endBit, roundUp(bit, Math.max(typeAlignmentBits, 8L * own.alignment())));
            return;
        }
        boolean packed = whole.packed() || own.packed();
        int wanted = limited(Math.max(packed ? 1 : type.alignment(), own.alignment()));
        if (bitfieldWidth == NO_BITFIELD) {
            bit = roundUp(bit, 8L * wanted);
            alignment = Math.max(alignment, wanted);
        } else {
            if (own.alignment() > 0) {
                bit = roundUp(bit, 8L * limited(own.alignment()));
            }
            long unitsSpanned = Math.ceilDiv(bit % typeAlignmentBits + bitfieldWidth, typeAlignmentBits);
            if (!packed && packLimit == 0 && unitsSpanned > type.byteSize() / type.alignment()) {
                bit = roundUp(bit, typeAlignmentBits);
            }
            if (!name.isEmpty()) {
                // Under a pragma, gcc goes by a bitfield's type even if the field is packed.
                alignment = Math.max(alignment, Math.max(wanted, packLimit == 0 ? 1 : limited(type.alignment())));
            }
        }
        members.add(new Struct.Member(name, type, bit, Math.max(bitfieldWidth, 0), place, doc));
        endBit = Math.max(endBit, bit + (bitfieldWidth == NO_BITFIELD ? 8 * type.byteSize() : bitfieldWidth));
    }

    void finish() {
        int total = Math.max(alignment, whole.alignment());
        struct.complete(members, roundUp(endBit, 8L * total) / 8, total);
    }

    private int limited(int wanted) {
        return packLimit == 0 ? wanted : Math.min(wanted, packLimit);
    }

    private static long roundUp(long value, long unit) {
        return Math.ceilDiv(value, unit) * unit;
    }
}
