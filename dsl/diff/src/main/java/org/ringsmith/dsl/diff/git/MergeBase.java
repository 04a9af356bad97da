package org.ringsmith.dsl.diff.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.ringsmith.dsl.InputException;

/**
 * The commit where a work tree branched from a revision.
 *
 * @param root the top of the work tree
 */
record MergeBase(Path root, String commit, String label) {
    private static final String DEEPEN = "run git fetch --unshallow";

    /** Both paths are real. */
    static MergeBase find(Path path, String gitRef, Path from) throws InputException {
        Path root = repository(path, gitRef, from);
        git(root, root + " has no commits yet, so there is nothing to compare with; commit first", verify("HEAD"));
        String tip = git(
                root,
                "'" + gitRef + "' names no commit in " + root + "; in CI, fetch that branch first",
                verify(gitRef));
        String base = git(
                root,
                "HEAD and '" + gitRef + "' have no commit in common; if the clone is shallow, " + DEEPEN,
                "merge-base",
                tip,
                "HEAD");
        if (base.equals(tip)) {
            return new MergeBase(root, base, gitRef);
        }
        // Where the history is cut off above a common commit, the cut may hide a later one.
        if (git(root, gitRef, "rev-parse", "--is-shallow-repository").equals("true")
                && !git(root, gitRef, "rev-parse", "HEAD").equals(base)
                && !git(root, gitRef, "rev-list", "--max-parents=0", tip, "HEAD", "^" + base)
                        .isEmpty()) {
            throw new InputException("the clone is too shallow to tell where HEAD left '" + gitRef + "'; " + DEEPEN);
        }
        return new MergeBase(root, base, "the merge base with " + gitRef);
    }

    /** A submodule has branches of the same names as its superproject's, which someone outside it does not mean. */
    private static Path repository(Path path, String gitRef, Path from) throws InputException {
        Path folder = path;
        while (!Files.isDirectory(folder)) {
            folder = Objects.requireNonNull(folder.getParent());
        }
        Path own = Path.of(git(folder, path.toString(), "rev-parse", "--show-toplevel"));
        Path root = own;
        while (!from.startsWith(root)) {
            String outer = git(root, path.toString(), "rev-parse", "--show-superproject-working-tree");
            if (outer.isEmpty()) {
                return own;
            }
            root = Path.of(outer);
        }
        // A branch that the superproject has yet to fetch must not be mistaken for the submodule's.
        boolean isOwn = !root.equals(own)
                && !knows(root, gitRef)
                && (knows(own, "refs/tags/" + gitRef) || gitRef.matches("[0-9a-f]{7,}"));
        return isOwn ? own : root;
    }

    private static boolean knows(Path repository, String gitRef) {
        try {
            return !Git.text(repository, verify(gitRef)).isEmpty();
        } catch (IOException unknown) {
            return false;
        }
    }

    private static String[] verify(String gitRef) {
        return new String[] {"rev-parse", "--verify", "--quiet", "--end-of-options", gitRef + "^{commit}"};
    }

    private static String git(Path directory, String failure, String... arguments) throws InputException {
        try {
            return Git.text(directory, arguments).lines().findFirst().orElse("");
        } catch (IOException e) {
            String cause = String.valueOf(e.getMessage());
            throw new InputException(cause.isEmpty() ? failure : failure + ": " + cause, e);
        }
    }
}
