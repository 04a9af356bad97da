package org.ringsmith.dsl.diff.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ringsmith.dsl.Sources;

/** The descriptions, jars and links of a commit and its submodules, by their absolute paths in the work tree. */
final class CommitTree {
    static final String IF_PARTIAL = "; if the clone is partial, let git reach its remote, or clone without --filter";

    private static final String LINK = "120000";
    private static final String SUBMODULE = "160000";
    private static final String NOT_CHECKED_OUT = "S";
    private static final int MAX_LINKS = 40;

    /**
     * A file or folder of which one side cannot be seen. It matters only to a diff that would look there.
     *
     * @param hidesAll whether all that lies under the place is unknown, and not just something in it
     * @param mayDiffer whether the sides may differ there; if not, a diff of a folder above can do without it
     */
    record Gap(Path place, boolean hidesAll, boolean mayDiffer, String problem) {
        Gap(Path place, boolean hidesAll, String problem) {
            this(place, hidesAll, true, problem);
        }

        boolean hides(Path path) {
            return hidesAll && path.startsWith(place);
        }
    }

    private record Entry(Path repository, String mode, String object) {}

    private final Map<Path, Entry> entries = new TreeMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private final Set<Path> trackedNow = new HashSet<>();
    private final Map<Path, Path> oldNames = new TreeMap<>();
    private final Map<Path, String> linkTargets = new HashMap<>();

    CommitTree(Path root, String commit) throws IOException {
        addWorkTree(root, commit);
    }

    static boolean isDescription(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".wqe");
    }

    Set<Path> files() {
        return entries.keySet();
    }

    List<Gap> gaps() {
        return gaps;
    }

    /** The commit's name for each description that git knows to have been renamed, by its present one. */
    Map<Path, Path> oldNames() {
        return oldNames;
    }

    boolean isTrackedNow(Path file) {
        return trackedNow.contains(file);
    }

    /** The text of a file that the commit has. */
    Optional<String> read(Path file) throws IOException {
        return blob(file, Sources.DISK::read);
    }

    /** The text of an entry of a jar that the commit has. */
    Optional<String> read(Path jar, Path entry) throws IOException {
        return blob(jar, copy -> Sources.DISK.read(Path.of(copy + "!").resolve(entry)));
    }

    private Optional<String> blob(Path file, Git.Reader<Optional<String>> reader) throws IOException {
        Entry entry = entries.get(file);
        return entry == null
                ? Optional.empty()
                : Git.run(entry.repository(), reader, inRepository("cat-file", "blob", entry.object()));
    }

    /** Where a path led in the commit. */
    Path followLinks(Path file) throws IOException {
        Path path = file;
        for (int links = 0; links < MAX_LINKS; links++) {
            Path link = path;
            while (link != null && !entries.containsKey(link)) {
                link = link.getParent();
            }
            Entry entry = link == null ? null : entries.get(link);
            if (link == null || entry == null || !entry.mode().equals(LINK)) {
                return path;
            }
            String target = linkTargets.get(link);
            if (target == null) {
                target = Git.text(entry.repository(), inRepository("cat-file", "blob", entry.object()));
                linkTargets.put(link, target);
            }
            path = link.resolveSibling(target).resolve(link.relativize(path)).normalize();
        }
        throw new IOException("too many symbolic links");
    }

    private void addWorkTree(Path top, String commit) throws IOException {
        Map<Path, String> submodulesNow = new HashMap<>();
        for (String[] row : rows(Git.text(top, "ls-files", "-z", "-t", "--stage"), 5)) {
            pathOf(top, row[4], row[1]).ifPresent(file -> {
                trackedNow.add(file);
                if (row[1].equals(SUBMODULE)) {
                    submodulesNow.put(file, row[2]);
                } else if (row[0].equals(NOT_CHECKED_OUT)
                        && isDescription(row[4])
                        && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                    gaps.add(new Gap(file, true, file + " is not checked out; add it with git sparse-checkout"));
                }
            });
        }
        addCommit(top, gitFolder(top), commit, submodulesNow);
        String[] renames = Git.text(
                        top,
                        "diff",
                        "--name-status",
                        "-z",
                        "-M",
                        "-l0",
                        "--diff-filter=R",
                        commit,
                        "--",
                        ":(icase)*.wqe")
                .split("\0", -1);
        for (int i = 0; i + 2 < renames.length; i += 3) {
            Optional<Path> old = pathOf(top, renames[i + 1], "");
            Optional<Path> present = pathOf(top, renames[i + 2], "");
            if (present.isPresent() && old.isPresent()) {
                oldNames.put(present.get(), old.get());
            } else if (present.isPresent()) {
                gaps.add(new Gap(present.get(), true, unspellable(renames[i + 1])));
            }
        }
    }

    private void addCommit(Path top, Path repository, String commit, Map<Path, String> submodulesNow)
            throws IOException {
        for (String[] row : rows(Git.text(repository, inRepository("ls-tree", "-r", "-z", "--full-tree", commit)), 4)) {
            Path file = pathOf(top, row[3], row[0]).orElse(null);
            if (file == null) {
                continue;
            }
            if (!row[0].equals(SUBMODULE)) {
                entries.put(file, new Entry(repository, row[0], row[2]));
            } else if (submodulesNow.containsKey(file)) {
                addSubmodule(file, row[2], !row[2].equals(submodulesNow.get(file)));
            } else {
                addFormerSubmodule(file, row[2], repository, commit, row[3]);
            }
        }
    }

    private void addSubmodule(Path top, String commit, boolean hasMoved) {
        String update = "; run git submodule update --init --recursive";
        if (!Files.exists(top.resolve(".git"))) {
            gaps.add(new Gap(top, true, hasMoved, "the submodule " + top + " is not checked out" + update));
            return;
        }
        try {
            addWorkTree(top, commit);
            if (hasMoved && Git.text(top, "rev-parse", "HEAD").strip().equals(commit)) {
                gaps.add(new Gap(top, true, "the submodule " + top + " is still at its old commit" + update));
            }
        } catch (IOException e) {
            gaps.add(new Gap(
                    top,
                    true,
                    "the submodule " + top + " lacks its old commit; run git -C '" + top + "' fetch origin " + commit
                            + " (" + e.getMessage() + ")"));
        }
    }

    /** git keeps the repository of a submodule that was moved or removed, under the name that it had. */
    private void addFormerSubmodule(Path top, String commit, Path outer, String outerCommit, String path) {
        try {
            String settings =
                    Git.text(outer, inRepository("config", "-z", "--blob", outerCommit + ":.gitmodules", "-l"));
            String suffix = ".path\n" + path;
            for (String setting : settings.split("\0", -1)) {
                if (setting.startsWith("submodule.") && setting.endsWith(suffix)) {
                    String name = setting.substring("submodule.".length(), setting.length() - suffix.length());
                    addCommit(top, outer.resolve("modules").resolve(name), commit, Map.of());
                    return;
                }
            }
        } catch (IOException | InvalidPathException neverFetched) {
            // The gap says what to do.
        }
        gaps.add(new Gap(
                top,
                true,
                "the former submodule " + top + " lacks its old commit " + commit + "; check out " + outerCommit
                        + ", run git submodule update --init --recursive, and come back"));
    }

    /** Empty if no diff reads such a file, or if the locale cannot spell its name. */
    private Optional<Path> pathOf(Path top, String name, String mode) {
        boolean holdsDescriptions = isDescription(name) || mode.equals(SUBMODULE);
        if (!holdsDescriptions && !mode.equals(LINK) && !name.endsWith(".jar")) {
            return Optional.empty();
        }
        Path path = top;
        try {
            for (String part : name.split("/", -1)) {
                path = path.resolve(part);
            }
            return Optional.of(path);
        } catch (InvalidPathException e) {
            if (holdsDescriptions) {
                gaps.add(new Gap(path, false, unspellable(name)));
            }
            return Optional.empty();
        }
    }

    private static String unspellable(String name) {
        return "Java cannot name the file " + name + " here; use a UTF-8 locale, as with LC_ALL=C.UTF-8";
    }

    private static Path gitFolder(Path top) throws IOException {
        return Path.of(Git.text(top, "rev-parse", "--absolute-git-dir").strip());
    }

    /** For a command that runs in git's own folder, whose work tree may be gone. */
    private static String[] inRepository(String... command) {
        List<String> arguments = new ArrayList<>(List.of("--git-dir=.", "--work-tree=."));
        arguments.addAll(List.of(command));
        return arguments.toArray(String[]::new);
    }

    private static List<String[]> rows(String listing, int columns) {
        List<String[]> rows = new ArrayList<>();
        for (String line : listing.split("\0", -1)) {
            if (!line.isEmpty()) {
                rows.add(line.split("[ \t]", columns));
            }
        }
        return rows;
    }
}
