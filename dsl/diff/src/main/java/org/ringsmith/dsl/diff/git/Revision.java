package org.ringsmith.dsl.diff.git;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.Sources;
import org.ringsmith.dsl.diff.Version;

/**
 * The descriptions of one git commit, imports too. Nothing is checked out. What cannot be read is never taken to be
 * absent, since a diff would call it added.
 */
public final class Revision {
    private static final Pattern DEVICE = Pattern.compile("\\bdevice\\s+(\\w+)\\s*(?:\\{|extends\\b)");

    private final Path root;
    private final String label;
    private final CommitTree tree;
    private final Set<Path> readFromDisk = new TreeSet<>();

    private Revision(MergeBase base) throws InputException {
        this.root = real(base.root());
        this.label = base.label();
        try {
            this.tree = new CommitTree(root, base.commit());
        } catch (IOException e) {
            throw unreadable(FileErrors.message(e) + CommitTree.IF_PARTIAL);
        }
    }

    /** The commit where the work tree around {@code path} branched from {@code gitRef}. The path need not exist. */
    public static Revision mergeBase(Path path, String gitRef) throws InputException {
        return mergeBase(path, gitRef, path);
    }

    /** The same, but if the path is in a submodule of the work tree around {@code from}, the revision is of that. */
    public static Revision mergeBase(Path path, String gitRef, Path from) throws InputException {
        return new Revision(MergeBase.find(real(path), gitRef, real(from)));
    }

    /** Whether the commit has the file, or a description in the folder. */
    public boolean has(Path fileOrFolder) throws InputException {
        return !filesOf(fileOrFolder, path -> true).isEmpty();
    }

    /**
     * What a file or folder described in this commit; nothing, if it was not there. Files that were
     * renamed are followed. What git does not track of the import path, such as a dependency's jar, is read from the disk.
     */
    public Version load(Path fileOrFolder, List<Path> importPath) throws InputException {
        return load(fileOrFolder, importPath, path -> true);
    }

    /** The same, for the files of a folder whose paths from it are selected. */
    public Version load(Path fileOrFolder, List<Path> importPath, Predicate<String> selects) throws InputException {
        List<Path> files = filesOf(fileOrFolder, selects);
        List<Path> imports = new ArrayList<>();
        for (Path entry : importPath) {
            imports.add(inCommit(entry));
        }
        OldSources sources = new OldSources(imports);
        Analysis analysis = new Descriptions(sources, imports).analyze(files);
        if (!sources.problems.isEmpty()) {
            throw unreadable(sources.problems.getFirst());
        }
        return Version.of(label, analysis);
    }

    /** The imports that have been loaded as they are now, so that a change to them cannot show. */
    public Set<Path> readFromDisk() {
        return readFromDisk;
    }

    private List<Path> filesOf(Path fileOrFolder, Predicate<String> selects) throws InputException {
        Path wanted = inCommit(fileOrFolder);
        Path present = real(fileOrFolder);
        for (CommitTree.Gap gap : tree.gaps()) {
            if (gap.hides(wanted) || (gap.mayDiffer() && isVisibleIn(wanted, gap.place()))) {
                throw unreadable(gap.problem());
            }
        }
        Set<Path> files = new TreeSet<>();
        for (Path file : tree.files()) {
            boolean isListed = isVisibleIn(wanted, file) && CommitTree.isDescription(file.toString());
            if ((file.equals(wanted) || isListed)
                    && selects.test(wanted.relativize(file).toString())) {
                files.add(file);
            }
        }
        for (Map.Entry<Path, Path> renamed : tree.oldNames().entrySet()) {
            if (isVisibleIn(present, renamed.getKey())
                    && selects.test(present.relativize(renamed.getKey()).toString())) {
                files.add(renamed.getValue());
            }
        }
        files.addAll(movedTo(present, selects, files));
        return List.copyOf(files);
    }

    /** Git does not see a rename if much of the file changed. Its old self is gone, and declared one of the same devices. */
    private List<Path> movedTo(Path present, Predicate<String> selects, Set<Path> known) throws InputException {
        List<Path> gone = tree.files().stream()
                .filter(file -> CommitTree.isDescription(file.toString()) && !tree.isTrackedNow(file))
                .filter(file -> !known.contains(file) && !tree.oldNames().containsValue(file))
                .toList();
        if (gone.isEmpty() || !Files.exists(present)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(present)) {
            Set<String> added = new HashSet<>();
            for (Path file : all.toList()) {
                boolean isNew = !tree.files().contains(file) && !tree.oldNames().containsKey(file);
                if (isNew
                        && CommitTree.isDescription(file.toString())
                        && isVisibleIn(present, file)
                        && selects.test(present.relativize(file).toString())) {
                    added.addAll(devicesIn(Sources.DISK.read(file)));
                }
            }
            List<Path> moved = new ArrayList<>();
            for (Path file : added.isEmpty() ? List.<Path>of() : gone) {
                if (!Collections.disjoint(added, devicesIn(tree.read(file)))) {
                    moved.add(file);
                }
            }
            return moved;
        } catch (IOException e) {
            throw unreadable(FileErrors.message(e) + CommitTree.IF_PARTIAL);
        } catch (UncheckedIOException e) {
            throw unreadable(FileErrors.message(Objects.requireNonNull(e.getCause())));
        }
    }

    private static List<String> devicesIn(Optional<String> text) {
        return DEVICE.matcher(text.orElse(""))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** As on the disk, a folder's hidden files do not count. */
    private static boolean isVisibleIn(Path folder, Path file) {
        return file.startsWith(folder) && !(File.separator + folder.relativize(file)).contains(File.separator + ".");
    }

    /** A link may lead elsewhere now, so within the work tree the commit's own links count, if it has the path. */
    private Path inCommit(Path path) throws InputException {
        Path absolute = path.toAbsolutePath().normalize();
        Path spelt = absolute;
        for (Path above = absolute; above != null; above = above.getParent()) {
            if (real(above).startsWith(root)) {
                spelt = real(above).resolve(above.relativize(absolute));
            }
        }
        try {
            Path target = tree.followLinks(spelt);
            if (tree.files().contains(target)) {
                // A link to a file stays, since imports are sought beside the link.
                return tree.followLinks(spelt.resolveSibling("")).resolve(spelt.getFileName());
            }
            boolean isKnown = !target.equals(spelt) || tree.files().stream().anyMatch(file -> file.startsWith(target));
            return isKnown ? target : real(path);
        } catch (IOException e) {
            throw unreadable(path + ": " + FileErrors.message(e) + CommitTree.IF_PARTIAL);
        }
    }

    private InputException unreadable(String problem) {
        return new InputException("cannot compare with " + label + ": " + problem);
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

    /** Notes what it cannot read, which is the clone's fault and not the description's. */
    private final class OldSources implements Sources {
        final List<String> problems = new ArrayList<>();
        private final List<Path> imports;

        OldSources(List<Path> imports) {
            this.imports = imports;
        }

        @Override
        public Optional<String> read(Path file) throws IOException {
            try {
                return find(file);
            } catch (Git.Failure e) {
                problems.add(file + ": " + e.getMessage() + CommitTree.IF_PARTIAL);
                throw e;
            }
        }

        @Override
        public Path identity(Path file) {
            try {
                return tree.followLinks(file);
            } catch (IOException reportedWhenRead) {
                return file;
            }
        }

        private Optional<String> find(Path file) throws IOException {
            Optional<Path> jar = imports.stream()
                    .filter(entry -> file.startsWith(Path.of(entry + "!")))
                    .findFirst();
            Path target = tree.followLinks(jar.orElse(file));
            for (CommitTree.Gap gap : tree.gaps()) {
                if (gap.hides(target)) {
                    problems.add(gap.problem());
                    return Optional.empty();
                }
            }
            if (tree.files().contains(target)) {
                return jar.isEmpty()
                        ? tree.read(target)
                        : tree.read(target, Path.of(jar.get() + "!").relativize(file));
            }
            boolean isOnImportPath = jar.isPresent() || imports.stream().anyMatch(file::startsWith);
            if (tree.isTrackedNow(target)) {
                Path old = tree.oldNames().get(target);
                return old != null && isOnImportPath ? tree.read(old) : Optional.empty();
            }
            Optional<String> text = isOnImportPath || !target.startsWith(root)
                    ? Sources.DISK.read(jar.isEmpty() ? target : file)
                    : Optional.empty();
            if (text.isPresent()) {
                readFromDisk.add(file);
            }
            return text;
        }
    }
}
