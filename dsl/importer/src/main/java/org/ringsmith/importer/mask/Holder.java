package org.ringsmith.importer.mask;

import java.util.List;
import java.util.regex.Pattern;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Place;

/** A word that has no fields yet, and so could take masks. */
public final class Holder {
    private static final Pattern RESERVED =
            Pattern.compile("_*(reserved|rsvd?|resv|res|pad|padding|unused)_?\\d*(\\[.*)?");

    private final String struct;
    private final String path;
    private final long byteOffset;
    private final int bits;
    private final boolean wholeStruct;
    private final Place place;
    private final String doc;
    private final String member;
    private final List<String> memberParts;
    private final boolean reserved;

    /** {@code path} is as C names it within the struct. */
    public Holder(String struct, String path, long byteOffset, int bits, boolean wholeStruct, Place place, String doc) {
        this.struct = struct;
        this.path = path;
        this.byteOffset = byteOffset;
        this.bits = bits;
        this.wholeStruct = wholeStruct;
        this.place = place;
        this.doc = doc;
        this.member = Identifiers.lower(path.substring(path.lastIndexOf('.') + 1));
        this.memberParts = Identifiers.parts(member);
        this.reserved = RESERVED.matcher(member).matches();
    }

    public String struct() {
        return struct;
    }

    String path() {
        return path;
    }

    long byteOffset() {
        return byteOffset;
    }

    int bits() {
        return bits;
    }

    boolean isWholeStruct() {
        return wholeStruct;
    }

    Place place() {
        return place;
    }

    String doc() {
        return doc;
    }

    String member() {
        return member;
    }

    List<String> memberParts() {
        return memberParts;
    }

    boolean isReserved() {
        return reserved;
    }

    boolean isElement() {
        return path.endsWith("]");
    }

    /** As {@code --masks} names it. */
    String target() {
        return struct + "." + path;
    }

    boolean fits(Mask mask) {
        return mask.low() <= mask.high() && mask.high() < bits;
    }
}
