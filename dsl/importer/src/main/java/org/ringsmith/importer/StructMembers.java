package org.ringsmith.importer;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.ringsmith.importer.c.CType;
import org.ringsmith.importer.c.Struct;

/** Drafts the members of an ordinary struct or union. */
final class StructMembers {
    private final Drafts drafts;
    private final String layoutName;

    StructMembers(Drafts drafts, String layoutName) {
        this.drafts = drafts;
        this.layoutName = layoutName;
    }

    List<Node> of(Struct struct, Names names) {
        reserveNames(struct, names);
        List<Node> members = members(struct, 0, names);
        return struct.isUnion()
                ? new ArrayList<>(List.of(new Node.Group("", true, 0, struct.byteSize(), members, "")))
                : members;
    }

    /** So that the names that are made up give way to C's. */
    static void reserveNames(Struct struct, Names names) {
        for (Struct.Member member : struct.members()) {
            if (!member.name().isEmpty()) {
                names.claim(member.name());
            } else if (member.type().plain() instanceof Struct anonymous) {
                reserveNames(anonymous, names);
            }
        }
    }

    private List<Node> members(Struct struct, long base, Names names) {
        List<Node> nodes = new ArrayList<>();
        List<BitRun.Item> run = new ArrayList<>();
        long free = base;
        for (Struct.Member member : struct.members()) {
            long offset = base + member.bitOffset() / 8;
            if (member.bitfieldWidth() == 0) {
                addWords(run, new BitRun.Bytes(free, offset), names, nodes);
                add(member, offset, names, nodes);
                free = struct.isUnion() ? base : offset + member.type().byteSize();
            } else if (!member.name().isEmpty()) {
                run.add(bitfield(member, base));
            }
            if (struct.isUnion()) {
                addWords(run, new BitRun.Bytes(base, base + struct.byteSize()), names, nodes);
            }
        }
        addWords(run, new BitRun.Bytes(free, base + struct.byteSize()), names, nodes);
        return nodes;
    }

    private BitRun.Item bitfield(Struct.Member member, long base) {
        CType.Scalar type = (CType.Scalar) member.type().plain();
        if (type.order().equals(ByteOrder.BIG_ENDIAN)) {
            drafts.note(
                    member.place(),
                    "the bitfield " + member.name() + " has a big-endian type, which the compiler ignores; "
                            + "it is placed as on a little-endian host");
        }
        return new BitRun.Item(
                Names.legal(member.name()),
                8 * base + member.bitOffset(),
                member.bitfieldWidth(),
                (int) type.byteSize(),
                meaning(type),
                member.place(),
                member.doc());
    }

    private static Word.Meaning meaning(CType.Scalar type) {
        return new Word.Meaning(type.kind() == CType.Kind.SIGNED && type.byteSize() <= Long.BYTES, type.enumeration());
    }

    private static void addWords(List<BitRun.Item> run, BitRun.Bytes room, Names names, List<Node> nodes) {
        nodes.addAll(BitRun.words(run, room, ByteOrder.LITTLE_ENDIAN, offset -> names.claimNumbered("bits")));
        run.clear();
    }

    private void add(Struct.Member member, long offset, Names names, List<Node> nodes) {
        Shape shape = Shape.of(member.type());
        String name = member.name().isEmpty() ? "" : Names.legal(member.name());
        if (member.type().byteSize() == 0) {
            addEmpty(member, shape, offset, nodes);
        } else if (shape.element() instanceof CType.Scalar scalar) {
            if (scalar.kind() == CType.Kind.FLOATING) {
                drafts.note(member.place(), name + " is floating point; only its bits are described");
            }
            Word word = new Word(name, offset, (int) scalar.byteSize(), scalar.order(), member.place(), member.doc());
            word.count = shape.count();
            word.meaning = meaning(scalar);
            word.pointer = scalar.kind() == CType.Kind.POINTER;
            nodes.add(word);
        } else if (shape.element() instanceof Struct inner && inner.name().isEmpty() && !shape.isArray()) {
            Names scope = name.isEmpty() ? names : new Names();
            if (!name.isEmpty()) {
                reserveNames(inner, scope);
            }
            List<Node> members = members(inner, offset, scope);
            nodes.add(new Node.Group(name, inner.isUnion(), offset, inner.byteSize(), members, member.doc()));
        } else if (shape.element() instanceof Struct inner) {
            Draft layout = drafts.countsBits(inner)
                    ? null
                    : drafts.of(inner, inner.name().isEmpty() ? layoutName + "_" + name : inner.name())
                            .orElse(null);
            if (layout != null) {
                nodes.add(new Node.Nested(name, offset, layout, shape.count(), member.doc()));
            } else {
                drafts.note(member.place(), name + " is described as plain bytes");
                Word bytes = new Word(name, offset, 1, ByteOrder.LITTLE_ENDIAN, member.place(), member.doc());
                bytes.count = member.type().byteSize();
                nodes.add(bytes);
            }
        }
    }

    private void addEmpty(Struct.Member member, Shape shape, long offset, List<Node> nodes) {
        if (shape.isArray()) {
            nodes.add(flexibleArray(drafts, member, offset));
        } else if (shape.element() instanceof Struct inner && member.name().isEmpty()) {
            // The kernel wraps a flexible array in a struct, with an empty struct before it.
            inner.members().stream()
                    .filter(wrapped -> !wrapped.name().startsWith("__empty"))
                    .forEach(wrapped -> addEmpty(wrapped, Shape.of(wrapped.type()), offset, nodes));
        } else {
            drafts.note(member.place(), "left out " + member.name() + ": it takes no bytes");
        }
    }

    static Node flexibleArray(Drafts drafts, Struct.Member member, long offset) {
        drafts.note(member.place(), "left out the flexible array " + member.name() + ": it takes no bytes");
        String text = "The flexible array " + member.name() + " starts here, at byte " + offset + ".";
        return new Node.Comment(offset, member.doc().isEmpty() ? text : text + "\n" + member.doc());
    }
}
