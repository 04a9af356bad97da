package org.ringsmith.maven;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.DependencyResolutionException;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.git.Revision;
import org.ringsmith.dsl.diff.report.Acceptances;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.generator.html.DiffPage;

/** The work of the {@code diff} goal. */
final class Comparison {
    private final DiffMojo mojo;
    private final ProjectDescriptions descriptions;
    private final Dependencies dependencies;

    Comparison(DiffMojo mojo) {
        this.mojo = mojo;
        this.descriptions = new ProjectDescriptions(mojo);
        this.dependencies = new Dependencies(mojo);
    }

    void run() throws MojoExecutionException, MojoFailureException {
        List<Path> files = descriptions.filesIn(mojo.sourceDirectory.toPath());
        try {
            if (files.isEmpty() && !hadDescriptions()) {
                descriptions.reportNone();
                if (descriptions.isParent()) {
                    return;
                }
            }
            List<Path> places = dependencies.current();
            Analysis current = descriptions.analyze(files, places);
            descriptions.report(current);
            Version before = mojo.against != null ? committed(mojo.against, places) : released(places);
            Version after = Version.of(mojo.project.getArtifactId() + " " + mojo.project.getVersion(), current);
            publish(Diff.between(before, after, mojo.budget)
                    .accepting(
                            mojo.accept == null ? Acceptances.parse("", "") : Acceptances.read(mojo.accept.toPath())));
        } catch (InputException | InvalidPathException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException e) {
            throw new MojoExecutionException(FileErrors.message(e), e);
        } catch (DependencyResolutionException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        } catch (RepositoryException e) {
            throw new MojoExecutionException("Cannot compare with the baseline: " + e.getMessage(), e);
        }
    }

    /** A parent has no jar, and a baseline that it sets is meant for its modules. */
    private boolean hadDescriptions() throws InputException {
        return mojo.against != null
                ? revision(mojo.against).has(mojo.sourceDirectory.toPath())
                : !descriptions.isParent();
    }

    private void publish(Report report) throws IOException, MojoFailureException {
        Path page = write("diff.html", DiffPage.of(report));
        write("diff.md", report.markdown());
        write("diff.json", report.json());
        report.unusedAcceptances().forEach(unused -> mojo.getLog().warn(unused));
        report.text()
                .lines()
                .forEach(report.breaksWire() || report.isUndecided() ? mojo.getLog()::warn : mojo.getLog()::info);
        if (report.breaksWire() && mojo.failOnBreak) {
            throw new MojoFailureException("The wire format breaks; see " + page
                    + ". If that is intended, list the changes in the file that the parameter 'accept' names.");
        }
        if (report.isUndecided() && mojo.strict) {
            throw new MojoFailureException("A queue is undecided; see " + page
                    + ". Raise the parameter 'budget', or review that place by hand.");
        }
    }

    private Path write(String name, String text) throws IOException {
        Path file = Files.createDirectories(mojo.reportDirectory.toPath()).resolve(name);
        Path partial = file.resolveSibling(name + ".partial");
        try {
            return Files.move(Files.writeString(partial, text), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw FileErrors.at(file, e);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private Revision revision(String gitRef) throws InputException {
        return Revision.mergeBase(
                mojo.sourceDirectory.toPath(), gitRef, mojo.project.getBasedir().toPath());
    }

    private Version committed(String gitRef, List<Path> places) throws InputException {
        Revision revision = revision(gitRef);
        Version version = revision.load(
                mojo.sourceDirectory.toPath(), descriptions.importPathWith(places), descriptions::selects);
        revision.readFromDisk().forEach(this::reportUncompared);
        return version;
    }

    private Version released(List<Path> places) throws InputException, IOException, RepositoryException {
        Artifact artifact = mojo.baselineArtifact == null ? null : dependencies.release(mojo.baselineArtifact);
        Path place = (artifact != null ? artifact.getFile() : Objects.requireNonNull(mojo.baseline)).toPath();
        boolean isJar = Files.isRegularFile(place) && place.toString().endsWith(".jar");
        List<Path> files =
                isJar ? publishedIn(place) : Files.isRegularFile(place) ? List.of(place) : descriptions.filesIn(place);
        if (files.isEmpty()) {
            throw new InputException(
                    "The baseline " + place + (Files.exists(place) ? " holds no descriptions" : " does not exist"));
        }
        Analysis analysis = descriptions.analyze(files, List.of());
        if (analysis.hasErrors()) {
            // It imports from dependencies, and those of its own day come first.
            List<Path> own = artifact == null ? List.of() : dependencies.of(artifact);
            analysis = descriptions.analyze(
                    files, Stream.concat(own.stream(), places.stream()).toList());
            List<Path> onlyCurrent =
                    places.stream().filter(each -> !own.contains(each)).toList();
            analysis.files().keySet().stream()
                    .map(Path::of)
                    .filter(file -> !files.contains(file) && Dependencies.holds(onlyCurrent, file))
                    .forEach(this::reportUncompared);
        }
        return Version.of(
                mojo.baselineArtifact != null ? mojo.baselineArtifact : String.valueOf(place.getFileName()), analysis);
    }

    private void reportUncompared(Path file) {
        String message = file + " is not in the baseline, so both sides read it as it is now";
        if (dependencies.isKin(file)) {
            mojo.getLog()
                    .warn(message
                            + "; to see its changes, set 'against' at the top of the reactor, or 'baselineArtifact'");
        } else {
            mojo.getLog().info(message);
        }
    }

    /** The descriptions in a jar, by the names under which the loader reads them. */
    private List<Path> publishedIn(Path jar) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            Path folder = zip.getPath(ProjectDescriptions.PUBLISHED);
            if (!Files.isDirectory(folder)) {
                return List.of();
            }
            try (Stream<Path> entries = Files.walk(folder)) {
                return entries.filter(Files::isRegularFile)
                        .map(entry -> folder.relativize(entry).toString())
                        .filter(descriptions::selects)
                        .sorted()
                        .map(name -> Path.of(jar + "!", ProjectDescriptions.PUBLISHED, name))
                        .toList();
            }
        } catch (IOException e) {
            throw FileErrors.at(jar, e);
        }
    }
}
