package org.ringsmith.server.workspace;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.Sources;

/** Where each file's imports are sought: on the path that all share, then on that of the innermost folder with one. */
final class ImportPaths {
    private final List<Path> shared;
    private final Map<Sources, Map<List<Path>, Descriptions>> loaders = new HashMap<>();
    private Map<Path, List<Path>> byFolder = Map.of();

    ImportPaths(List<Path> shared) {
        this.shared = shared;
    }

    void set(Map<Path, List<Path>> paths) {
        byFolder = paths;
        loaders.values().forEach(byPath -> byPath.keySet().retainAll(List.of(shared)));
    }

    List<Path> of(Path file) {
        return byFolder.entrySet().stream()
                .filter(folder -> file.startsWith(folder.getKey()))
                .max(Comparator.comparingInt(folder -> folder.getKey().getNameCount()))
                .map(folder -> Stream.concat(shared.stream(), folder.getValue().stream())
                        .toList())
                .orElse(shared);
    }

    /** The loader for a file. Each of the sources has its own cache of syntax trees. */
    Descriptions loader(Sources sources, Path file) {
        return loaders.computeIfAbsent(sources, unused -> new HashMap<>())
                .computeIfAbsent(of(file), path -> new Descriptions(sources, path));
    }

    void forget(Path file) {
        loaders.values().forEach(byPath -> byPath.values().forEach(loader -> loader.forget(file)));
    }
}
