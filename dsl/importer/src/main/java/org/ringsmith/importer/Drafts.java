package org.ringsmith.importer;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.source.Place;
import org.ringsmith.importer.source.Remark;

/** The layouts of an import, each drafted once, after those that it holds. */
final class Drafts {
    private final Names declarations;
    private final BitNotation notation;
    private final List<Remark> notes;
    private final IdentityHashMap<Struct, Optional<Draft>> byStruct = new IdentityHashMap<>();
    private final IdentityHashMap<Draft, Long> fieldCounts = new IdentityHashMap<>();
    private final List<Draft> all = new ArrayList<>();

    Drafts(Names declarations, BitNotation notation, List<Remark> notes) {
        this.notation = notation;
        this.declarations = declarations;
        this.notes = notes;
    }

    List<Draft> all() {
        return all;
    }

    boolean countsBits(Struct struct) {
        return notation.countsBits(struct);
    }

    /** The struct's layout, if it has been drafted. */
    Optional<Draft> existing(Struct struct) {
        return byStruct.getOrDefault(struct, Optional.empty());
    }

    /** Empty, with a note, if it cannot be a layout. */
    Optional<Draft> of(Struct struct, String name) {
        Optional<Draft> known = byStruct.get(struct);
        if (known == null) {
            known = draft(struct, name);
            byStruct.put(struct, known);
        }
        return known;
    }

    private Optional<Draft> draft(Struct struct, String name) {
        boolean inBits = countsBits(struct);
        long size = inBits ? Math.ceilDiv(struct.byteSize(), 8) : struct.byteSize();
        if (!struct.problem().isEmpty()) {
            return refuse(struct, struct.problem());
        }
        if (!notation.doubt(struct).isEmpty()) {
            return refuse(struct, notation.doubt(struct));
        }
        if (size == 0) {
            return refuse(struct, "it takes no bytes");
        }
        if (size > Limits.LAYOUT_BYTES) {
            return refuse(struct, "it exceeds the limit of " + Limits.LAYOUT_BYTES + " bytes");
        }
        Names names = new Names();
        List<Node> members = inBits
                ? new BitStructMembers(this, name).of(struct, names)
                : new StructMembers(this, name).of(struct, names);
        long fields = fieldCount(members);
        if (fields > Limits.FIELDS_PER_LAYOUT) {
            return refuse(struct, "it exceeds the limit of " + Limits.FIELDS_PER_LAYOUT + " fields");
        }
        Draft draft = add(new Draft(
                declarations.claimType(name),
                name,
                size,
                members,
                names,
                struct.place(),
                struct.lastLine(),
                struct.doc()));
        fieldCounts.put(draft, fields);
        return Optional.of(draft);
    }

    /** A layout that no struct declares, with no members yet. */
    Draft empty(String name, long byteSize, Place place) {
        return add(new Draft(
                declarations.claimType(name), name, byteSize, new ArrayList<>(), new Names(), place, place.line(), ""));
    }

    private Draft add(Draft draft) {
        all.add(draft);
        return draft;
    }

    private long fieldCount(List<Node> nodes) {
        long count = 0;
        for (Node node : nodes) {
            count += switch (node) {
                case Word word -> Math.max(1, word.fields.size());
                case Node.Group group -> fieldCount(group.members());
                case Node.Nested nested -> fieldCounts.getOrDefault(nested.layout(), 1L) * Math.max(1, nested.count());
                case Node.Comment comment -> 0;
            };
        }
        return count;
    }

    private Optional<Draft> refuse(Struct struct, String reason) {
        note(struct.place(), "left out " + struct.title() + ": " + reason);
        return Optional.empty();
    }

    void note(Place place, String text) {
        notes.add(new Remark(place, text));
    }
}
