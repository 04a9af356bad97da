package org.ringsmith.importer.c;

import java.util.List;
import org.ringsmith.importer.source.Place;

/** A struct or a union. It is filled in when its definition is read, since a typedef may name it earlier. */
public final class Struct implements CType {
    /**
     * A placed member.
     *
     * @param name empty for an anonymous struct or union, or a bitfield that only pads
     * @param bitfieldWidth 0 unless it is a bitfield
     */
    public record Member(String name, CType type, long bitOffset, int bitfieldWidth, Place place, String doc) {}

    private final boolean union;
    private String name;
    private String doc = "";
    private Place place = new Place("", 0);
    private int lastLine;
    private List<Member> members = List.of();
    private long byteSize;
    private int alignment = 1;
    private String problem;

    Struct(boolean union, String name) {
        this.union = union;
        this.name = name;
        this.problem = title() + " is not defined; use --include or -I";
    }

    void begin(Place first, int last, String comment) {
        place = first;
        lastLine = last;
        doc = comment;
    }

    void complete(List<Member> placed, long size, int align) {
        members = List.copyOf(placed);
        byteSize = size;
        alignment = align;
        problem = "";
    }

    void fail(String why) {
        problem = why;
    }

    void nameIfUntagged(String typedefName) {
        name = name.isEmpty() ? typedefName : name;
    }

    public boolean isUnion() {
        return union;
    }

    /** Its tag, else its typedef's name, else empty. */
    public String name() {
        return name;
    }

    public String title() {
        return (union ? "union" : "struct") + (name.isEmpty() ? "" : " " + name);
    }

    public String doc() {
        return doc;
    }

    /** Line 0 if it has no definition. */
    public Place place() {
        return place;
    }

    public int lastLine() {
        return lastLine;
    }

    public List<Member> members() {
        return members;
    }

    @Override
    public long byteSize() {
        return byteSize;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public String problem() {
        return problem;
    }
}
