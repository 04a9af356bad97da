package org.ringsmith.importer.mask;

import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Place;

/**
 * A word that has no fields yet, and so could take masks.
 *
 * @param path as C names it within the struct
 */
public record Holder(
        String struct, String path, long byteOffset, int bits, boolean isWholeStruct, Place place, String doc) {
    /** As {@code --masks} names it. */
    String target() {
        return struct + "." + path;
    }

    String member() {
        return Identifiers.lower(path.substring(path.lastIndexOf('.') + 1));
    }

    boolean isElement() {
        return path.endsWith("]");
    }

    boolean isReserved() {
        return member().matches("_*(reserved|rsvd?|resv|res|pad|padding|unused)_?\\d*(\\[.*)?");
    }

    boolean fits(Mask mask) {
        return mask.low() <= mask.high() && mask.high() < bits;
    }
}
