package org.ringsmith.importer;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.HeaderReader;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.source.Place;
import org.ringsmith.importer.source.Remark;

/** Notes on the structs that lie in the files which a header includes. */
final class IncludedStructs {
    private static final int MOST_NAMED = 5;

    private IncludedStructs() {}

    /** Names the nearest headers that have structs: those beside it, else a project's, else, if it must, the system's. */
    static List<Remark> toImportInstead(Path path, Header header, boolean evenTheSystems) {
        Path folder = Path.of(header.file()).resolveSibling("");
        Map<Path, List<String>> byFile = byFile(header);
        List<Path> files =
                byFile.keySet().stream().filter(file -> file.startsWith(folder)).toList();
        if (files.isEmpty()) {
            files = byFile.keySet().stream().filter(file -> !isInstalled(file)).toList();
        }
        if (files.isEmpty() && evenTheSystems) {
            files = List.copyOf(byFile.keySet());
        }
        return files.stream()
                .sorted(Comparator.comparingInt(
                        file -> -byFile.getOrDefault(file, List.of()).size()))
                .limit(MOST_NAMED)
                .map(file -> advice(
                        file.startsWith(folder) ? path.resolveSibling(folder.relativize(file)) : file,
                        byFile.getOrDefault(file, List.of())))
                .map(text -> new Remark(new Place(header.file(), 1), text))
                .toList();
    }

    private static Map<Path, List<String>> byFile(Header header) {
        return header.structsByName().values().stream()
                .filter(struct -> struct.place().line() != 0
                        && struct.problem().isEmpty()
                        && !struct.name().startsWith("_"))
                .distinct()
                .sorted(Comparator.comparingInt(
                                (Struct struct) -> struct.place().line())
                        .thenComparing(Struct::name))
                .collect(Collectors.groupingBy(
                        struct -> Path.of(struct.place().file()).normalize(),
                        TreeMap::new,
                        Collectors.mapping(Struct::name, Collectors.toList())));
    }

    private static String advice(Path file, List<String> structs) {
        int more = structs.size() - MOST_NAMED;
        return "this header defines no struct; import %s for %s%s"
                .formatted(
                        file.toString().contains(" ") ? "\"" + file + "\"" : file,
                        structs.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")),
                        more > 0 ? " and " + more + " more" : "");
    }

    /** A header from a source tree may be meant for other versions of the installed ones. */
    static Optional<Remark> installed(Header header, List<Draft> drafts) {
        List<String> files = drafts.stream()
                .map(draft -> draft.place().file())
                .distinct()
                .filter(file -> isInstalled(Path.of(file)))
                .sorted()
                .toList();
        return files.isEmpty() || isInstalled(Path.of(header.file()))
                ? Optional.empty()
                : Optional.of(new Remark(
                        new Place(header.file(), 1),
                        "took structs from this machine's " + String.join(", ", files)
                                + "; if the header has its own versions, name their folder with -I"));
    }

    private static boolean isInstalled(Path file) {
        return HeaderReader.systemFolders().stream().anyMatch(file::startsWith);
    }
}
