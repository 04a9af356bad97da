package org.ringsmith.dsl.diff;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.Sources;

/** The descriptions of one git commit, imports too. Nothing is checked out. */
public final class Revision {
    private static final String LINK = "120000";
    private static final String SUBMODULE = "160000";
    private static final int MAX_LINKS = 40;

    private record Entry(Path repository, String mode, String object) {}

    private final Path root;
    private final String commit;
    private final String label;
    /** By absolute path. */
    private final Map<Path, Entry> tree = new TreeMap<>();

    private Revision(Path root, String commit, String label) throws IOException {
        this.root = root;
        this.commit = commit;
        this.label = label;
        addTree(root, commit);
    }

    /** The commit where the work tree around {@code path} branched from {@code gitRef}. The path need not exist. */
    public static Revision mergeBase(Path path, String gitRef) throws InputException {
        Path folder = real(path);
        while (!Files.isDirectory(folder)) {
            folder = Objects.requireNonNull(folder.getParent());
        }
        Path root = Path.of(git(folder, path.toString(), "rev-parse", "--show-toplevel"));
        String tip = git(
                root,
                "'" + gitRef + "' names no commit in " + root + "; in CI, fetch that branch first",
                "rev-parse",
                "--verify",
                "--quiet",
                "--end-of-options",
                gitRef + "^{commit}");
        String base = git(
                root,
                "HEAD and '" + gitRef
                        + "' have no commit in common; if the clone is shallow, run git fetch --unshallow",
                "merge-base",
                tip,
                "HEAD");
        try {
            return new Revision(real(root), base, base.equals(tip) ? gitRef : "the merge base with " + gitRef);
        } catch (IOException e) {
            throw new InputException(gitRef + ": " + e.getMessage(), e);
        }
    }

    private static String git(Path directory, String failure, String... arguments) throws InputException {
        try {
            return Git.text(directory, arguments).lines().findFirst().orElse("");
        } catch (IOException e) {
            String cause = String.valueOf(e.getMessage());
            throw new InputException(cause.isEmpty() ? failure : failure + ": " + cause, e);
        }
    }

    private void addTree(Path top, String id) throws IOException {
        for (String line :
                Git.text(top, "ls-tree", "-r", "-z", "--full-tree", id).split("\0", -1)) {
            String[] parts = line.split("[ \t]", 4);
            if (parts.length < 4 || !(isDescription(parts[3]) || parts[0].equals(LINK) || parts[0].equals(SUBMODULE))) {
                continue;
            }
            Path file = top.resolve(parts[3]);
            if (parts[0].equals(SUBMODULE)) {
                addSubmodule(file, parts[2]);
            } else {
                tree.put(file, new Entry(top, parts[0], parts[2]));
            }
        }
    }

    private void addSubmodule(Path top, String id) {
        try {
            if (Files.exists(top.resolve(".git"))) {
                addTree(top, id);
            }
        } catch (IOException notFetched) {
            // If a description imports from it, that import is reported.
        }
    }

    private static boolean isDescription(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".wqe");
    }

    /** Whether the commit has the file, or a description in the folder. */
    public boolean has(Path fileOrFolder) throws InputException {
        return !filesOf(fileOrFolder).isEmpty();
    }

    /**
     * What a file or folder described in this commit; nothing, if it was not there. Files that git knows to have been
     * renamed are followed. What the commit lacks of the import path, such as a dependency's jar, is read from the disk.
     */
    public Version load(Path fileOrFolder, List<Path> importPath) throws InputException {
        return load(fileOrFolder, importPath, path -> true);
    }

    /** The same, for the files of a folder whose paths from it are selected. */
    public Version load(Path fileOrFolder, List<Path> importPath, Predicate<String> selects) throws InputException {
        Path top = real(fileOrFolder);
        List<Path> files = filesOf(fileOrFolder).stream()
                .filter(file -> selects.test(top.relativize(file).toString()))
                .toList();
        List<Path> imports = importPath.stream().map(Revision::real).toList();
        Sources sources = file -> {
            Entry entry = tree.get(followLinks(file));
            if (entry != null) {
                return Git.run(entry.repository(), Sources.DISK::read, "cat-file", "blob", entry.object());
            }
            boolean isDependency = !file.startsWith(root)
                    || imports.stream().anyMatch(folder -> file.toString().startsWith(folder.toString()));
            return isDependency ? Sources.DISK.read(file) : Optional.empty();
        };
        return Version.of(label, new Descriptions(sources, imports).analyze(files));
    }

    private List<Path> filesOf(Path fileOrFolder) throws InputException {
        Path wanted = real(fileOrFolder);
        Set<Path> files = tree.keySet().stream()
                .filter(file -> file.equals(wanted) || isListedIn(wanted, file))
                .collect(Collectors.toCollection(TreeSet::new));
        try {
            String[] renames = Git.text(
                            root, "diff", "--name-status", "-z", "-M", "--diff-filter=R", commit, "--", ":(icase)*.wqe")
                    .split("\0", -1);
            for (int i = 0; i + 2 < renames.length; i += 3) {
                if (root.resolve(renames[i + 2]).startsWith(wanted)) {
                    files.add(root.resolve(renames[i + 1]));
                }
            }
        } catch (IOException e) {
            throw new InputException(label + ": " + e.getMessage(), e);
        }
        return List.copyOf(files);
    }

    /** As on the disk, a folder's hidden files do not count. */
    private static boolean isListedIn(Path folder, Path file) {
        return file.startsWith(folder)
                && isDescription(file.toString())
                && !(File.separator + folder.relativize(file)).contains(File.separator + ".");
    }

    private Path followLinks(Path file) throws IOException {
        Path path = file;
        for (int links = 0; links < MAX_LINKS; links++) {
            Path link = path;
            while (link != null && !tree.containsKey(link)) {
                link = link.getParent();
            }
            Entry entry = link == null ? null : tree.get(link);
            if (link == null || entry == null || !entry.mode().equals(LINK)) {
                return path;
            }
            String target = Git.text(entry.repository(), "cat-file", "blob", entry.object());
            path = link.resolveSibling(target).resolve(link.relativize(path)).normalize();
        }
        throw new IOException("too many symbolic links");
    }

    /** With the links resolved in as much of it as exists. */
    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        try {
            return absolute.toRealPath();
        } catch (IOException absent) {
            Path parent = absolute.getParent();
            return parent == null ? absolute : real(parent).resolve(absolute.getFileName());
        }
    }
}
