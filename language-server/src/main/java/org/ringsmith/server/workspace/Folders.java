package org.ringsmith.server.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The workspace's folders, and the descriptions in them. */
public final class Folders {
    /** Someone may open a home directory as a folder. */
    private static final int MAX_VISITS = 200_000;

    private static final Set<String> IGNORED = Set.of("target", "node_modules");

    private final Set<Path> roots = new LinkedHashSet<>();

    void add(Path folder) {
        roots.add(folder);
    }

    void remove(Path folder) {
        roots.remove(folder);
    }

    /** Whether the path lies in a folder, with no ignored folder on the way to it. */
    boolean covers(Path path) {
        return roots.stream().anyMatch(root -> path.startsWith(root) && isReached(root, path));
    }

    private static boolean isReached(Path root, Path path) {
        for (int i = root.getNameCount(); i < path.getNameCount(); i++) {
            if (isIgnored(path.getName(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isIgnored(Path name) {
        return name.toString().startsWith(".") || IGNORED.contains(name.toString());
    }

    Set<Path> descriptions() {
        Set<Path> found = new TreeSet<>();
        roots.forEach(root -> found.addAll(descriptionsIn(root)));
        return found;
    }

    /** Those in a folder, or the file itself if it is one. Links to folders are not followed, but for the first. */
    public static Set<Path> descriptionsIn(Path start) {
        Set<Path> found = new TreeSet<>();
        Deque<Path> pending = new ArrayDeque<>(List.of(start));
        for (int visits = 0; visits < MAX_VISITS && !pending.isEmpty(); visits++) {
            Path path = pending.remove();
            if (path.toString().endsWith(".wqe") && Files.isRegularFile(path)) {
                found.add(path);
            } else if (Files.isDirectory(path) && (path.equals(start) || !Files.isSymbolicLink(path))) {
                pending.addAll(children(path));
            }
        }
        return found;
    }

    private static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !isIgnored(child.getFileName())).toList();
        } catch (IOException | UncheckedIOException unreadable) {
            return List.of();
        }
    }
}
