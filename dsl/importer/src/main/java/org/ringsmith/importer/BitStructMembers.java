package org.ringsmith.importer;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ringsmith.importer.c.CType;
import org.ringsmith.importer.c.Struct;

/**
 * Drafts the members of a bit struct: one in which each C byte stands for a bit, so that {@code u8 qpn[0x18]} is 24
 * bits, counted from the most significant bit of big-endian 32-bit words.
 */
final class BitStructMembers {
    private static final Pattern RESERVED = Pattern.compile("reserved(?:_at_(?:0x)?(\\p{XDigit}{1,8})|_?\\d*)");
    private static final int WORD_BITS = 32;

    private final Drafts drafts;
    private final String layoutName;

    BitStructMembers(Drafts drafts, String layoutName) {
        this.drafts = drafts;
        this.layoutName = layoutName;
    }

    List<Node> of(Struct struct, Names names) {
        if (struct.byteSize() % 8 != 0) {
            drafts.note(
                    struct.place(), "%s has %d bits; padded to a whole byte".formatted(layoutName, struct.byteSize()));
        }
        StructMembers.reserveNames(struct, names);
        List<Node> members = members(struct, 0, names);
        long size = Math.ceilDiv(struct.byteSize(), 8);
        return struct.isUnion() ? new ArrayList<>(List.of(new Node.Group("", true, 0, size, members, ""))) : members;
    }

    private List<Node> members(Struct struct, long base, Names names) {
        List<Node> nodes = new ArrayList<>();
        List<BitRun.Item> run = new ArrayList<>();
        long free = base;
        long end = base + Math.ceilDiv(struct.byteSize(), 8);
        for (Struct.Member member : struct.members()) {
            long bit = 8 * base + member.bitOffset() / 8;
            long width = member.type().byteSize();
            Shape shape = Shape.of(member.type());
            if (isReserved(member, bit, base)) {
                continue;
            }
            boolean onBytes = bit % 8 == 0 && width % 8 == 0;
            boolean isNumber =
                    shape.element() instanceof CType.Scalar && shape.lengths().size() == 1;
            if (onBytes && (!isNumber || width == 0 || width > Long.SIZE || (bit | width) % WORD_BITS == 0)) {
                addWords(run, new BitRun.Bytes(free, bit / 8), names, nodes);
                add(member, shape, bit / 8, names, nodes);
                free = struct.isUnion() ? base : (bit + width) / 8;
            } else if (width > 0 && width <= Long.SIZE) {
                if (!isNumber) {
                    drafts.note(member.place(), member.name() + " does not lie on bytes; it is described as one field");
                }
                String name = member.name().isEmpty() ? names.claimNumbered("field") : Names.legal(member.name());
                run.add(new BitRun.Item(
                        name, bit, (int) width, WORD_BITS / 8, Word.Meaning.PLAIN, member.place(), member.doc()));
            } else {
                drafts.note(
                        member.place(), "left out " + member.name() + ": its " + width + " bits do not lie on bytes");
            }
            if (struct.isUnion()) {
                addWords(run, new BitRun.Bytes(base, end), names, nodes);
            }
        }
        addWords(run, new BitRun.Bytes(free, end), names, nodes);
        return nodes;
    }

    private boolean isReserved(Struct.Member member, long bit, long base) {
        Matcher reserved = RESERVED.matcher(member.name());
        if (!reserved.matches()) {
            return false;
        }
        long named = reserved.group(1) == null ? bit : Long.parseLong(reserved.group(1), 16);
        if (named != bit && named != bit - 8 * base) {
            drafts.note(member.place(), "%s lies at bit 0x%x, not where its name says".formatted(member.name(), bit));
        }
        return true;
    }

    private static void addWords(List<BitRun.Item> run, BitRun.Bytes room, Names names, List<Node> nodes) {
        nodes.addAll(BitRun.words(run, room, ByteOrder.BIG_ENDIAN, offset -> names.claim("dw" + offset / 4)));
        run.clear();
    }

    private void add(Struct.Member member, Shape shape, long offset, Names names, List<Node> nodes) {
        String name = member.name().isEmpty() ? "" : Names.legal(member.name());
        long size = member.type().byteSize() / 8;
        if (size == 0) {
            nodes.add(StructMembers.flexibleArray(drafts, member, offset));
            return;
        }
        if (shape.element() instanceof Struct inner && inner.name().isEmpty() && !shape.isArray()) {
            Names scope = name.isEmpty() ? names : new Names();
            nodes.add(new Node.Group(name, inner.isUnion(), offset, size, members(inner, offset, scope), member.doc()));
            return;
        }
        if (shape.element() instanceof Struct inner && inner.byteSize() % 8 == 0) {
            Draft layout = drafts.of(inner, inner.name().isEmpty() ? layoutName + "_" + name : inner.name())
                    .orElse(null);
            if (layout != null) {
                nodes.add(new Node.Nested(name, offset, layout, shape.count(), member.doc()));
                return;
            }
        }
        long elementBits =
                shape.element() instanceof Struct ? 0 : shape.lengths().getLast();
        if (elementBits == 0 || elementBits % 8 != 0) {
            drafts.note(member.place(), name + " is described as plain bytes");
        }
        int wordSize = elementBits % 8 == 0 && elementBits > 0 && elementBits <= Long.SIZE ? (int) elementBits / 8 : 1;
        Word word = new Word(name, offset, wordSize, ByteOrder.BIG_ENDIAN, member.place(), member.doc());
        word.count = size == wordSize ? 0 : size / wordSize;
        nodes.add(word);
    }
}
