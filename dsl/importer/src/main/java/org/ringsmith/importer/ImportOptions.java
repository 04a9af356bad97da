package org.ringsmith.importer;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What to import, and how. Each method changes these options and returns them. */
public final class ImportOptions {
    List<Path> includePath = List.of();
    List<Path> includes = List.of();
    boolean systemIncludes = true;
    Map<String, String> macros = Map.of();
    List<String> undefined = List.of();
    List<String> structs = List.of();
    List<String> masks = List.of();
    boolean overlapsAsUnions;
    String device = "";
    String packageName = "";

    /** Folders to search for included files, before the system's. */
    public ImportOptions includePath(List<Path> folders) {
        includePath = List.copyOf(folders);
        return this;
    }

    /** Headers to read first, for one that does not include what it needs. */
    public ImportOptions includes(List<Path> headers) {
        includes = List.copyOf(headers);
        return this;
    }

    /** Whether to search {@code /usr/include} and its like; the default is to. */
    public ImportOptions systemIncludes(boolean search) {
        systemIncludes = search;
        return this;
    }

    /** Macros to define first. */
    public ImportOptions macros(Map<String, String> definitions) {
        macros = new LinkedHashMap<>(definitions);
        return this;
    }

    /** Macros that are known to be undefined, so that an {@code #if} on them is in no doubt. */
    public ImportOptions undefined(List<String> names) {
        undefined = List.copyOf(names);
        return this;
    }

    /** Only these structs and what they use; with none, all that the header itself declares. */
    public ImportOptions structs(List<String> names) {
        structs = List.copyOf(names);
        return this;
    }

    /** Ties of masks to words, each {@code PREFIX=struct.member} or {@code FIRST..LAST=struct.member}. */
    public ImportOptions masks(List<String> ties) {
        masks = List.copyOf(ties);
        return this;
    }

    /** Whether masks that share bits are meant as alternatives; the default leaves them for the checks to report. */
    public ImportOptions overlapsAsUnions(boolean asUnions) {
        overlapsAsUnions = asUnions;
        return this;
    }

    /** The device's name; the default is the header's. */
    public ImportOptions device(String name) {
        device = name;
        return this;
    }

    public ImportOptions packageName(String name) {
        packageName = name;
        return this;
    }
}
