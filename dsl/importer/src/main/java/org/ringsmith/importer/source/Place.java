package org.ringsmith.importer.source;

/** A line of a header. */
public record Place(String file, int line) {
    /** Without its folder. */
    public String fileName() {
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    }
}
