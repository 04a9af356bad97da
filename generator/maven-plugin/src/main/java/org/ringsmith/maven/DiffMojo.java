package org.ringsmith.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.Acceptances;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Report;
import org.ringsmith.dsl.diff.Revision;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.generator.html.DiffPage;

/** Compares the project's descriptions with a baseline, and fails the build if the wire format breaks. */
@Mojo(
        name = "diff",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.COMPILE,
        threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class DiffMojo extends DescriptionsMojo {

    /** A git revision. The baseline is its merge base with the work tree. */
    @Parameter(property = "ringsmith.against")
    @Nullable
    String against;

    /** The baseline as a folder of descriptions, a single one, or a jar that holds them. */
    @Parameter(property = "ringsmith.baseline")
    @Nullable
    File baseline;

    /** The baseline as a released jar: a version of this project, or <code>group:artifact:version</code>. */
    @Parameter(property = "ringsmith.baselineArtifact")
    @Nullable
    String baselineArtifact;

    /** A list of intended breaks, as for the command's <code>--accept</code>. */
    @Parameter(property = "ringsmith.accept")
    @Nullable
    File accept;

    /** Whether a break of the wire format that is not accepted fails the build. */
    @Parameter(property = "ringsmith.failOnBreak", defaultValue = "true")
    boolean failOnBreak;

    /** Where <code>diff.html</code>, <code>diff.md</code> and <code>diff.json</code> are written. */
    @Parameter(property = "ringsmith.reportDirectory", defaultValue = "${project.build.directory}/ringsmith")
    File reportDirectory;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    RepositorySystemSession repositorySession;

    @Inject
    RepositorySystem repositorySystem;

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        if (Stream.of(against, baseline, baselineArtifact)
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw new MojoFailureException("Set exactly one of against, baseline and baselineArtifact");
        }
        Analysis current = analyze(filesIn(sourceDirectory.toPath()));
        report(current);
        try {
            Report report = Diff.between(
                            baselineVersion(),
                            Version.of(project.getArtifactId() + " " + project.getVersion(), current))
                    .accepting(accept == null ? Acceptances.parse("", "") : Acceptances.read(accept.toPath()));
            Path folder = Files.createDirectories(reportDirectory.toPath());
            Path page = Files.writeString(folder.resolve("diff.html"), DiffPage.of(report));
            Files.writeString(folder.resolve("diff.md"), report.markdown());
            Files.writeString(folder.resolve("diff.json"), report.json());
            report.unusedAcceptances().forEach(unused -> getLog().warn(unused));
            report.text().lines().forEach(report.breaksWire() ? getLog()::warn : getLog()::info);
            if (report.breaksWire() && failOnBreak) {
                throw new MojoFailureException("The wire format breaks; see " + page
                        + ". If that is intended, list the changes in the file that the parameter 'accept' names.");
            }
        } catch (InputException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException | ArtifactResolutionException e) {
            throw new MojoExecutionException("Cannot compare with the baseline: " + e.getMessage(), e);
        }
    }

    private Version baselineVersion() throws InputException, IOException, ArtifactResolutionException {
        if (against != null) {
            Path sources = sourceDirectory.toPath();
            return Revision.mergeBase(sources, against).load(sources, effectiveImportPath(), this::selects);
        }
        Path place = baseline != null ? baseline.toPath() : resolve(Objects.requireNonNull(baselineArtifact));
        boolean isJar = Files.isRegularFile(place) && place.toString().endsWith(".jar");
        List<Path> files = isJar ? publishedIn(place) : Files.isRegularFile(place) ? List.of(place) : filesIn(place);
        if (files.isEmpty()) {
            throw new InputException(
                    "The baseline " + place + (Files.exists(place) ? " holds no descriptions" : " does not exist"));
        }
        String label = baselineArtifact != null ? baselineArtifact : String.valueOf(place.getFileName());
        return Version.of(label, analyze(files));
    }

    private Path resolve(String artifact) throws ArtifactResolutionException, InputException {
        if (!artifact.matches("[^: ]+(:[^: ]+:[^: ]+)?")) {
            throw new InputException("baselineArtifact is '" + artifact + "', not a version or group:artifact:version");
        }
        String coordinates = artifact.contains(":")
                ? artifact
                : project.getGroupId() + ":" + project.getArtifactId() + ":" + artifact;
        ArtifactRequest request =
                new ArtifactRequest(new DefaultArtifact(coordinates), project.getRemoteProjectRepositories(), null);
        // Without the reactor, or a baseline of the project's own version would be the project itself.
        RepositorySystemSession released =
                new DefaultRepositorySystemSession(repositorySession).setWorkspaceReader(null);
        return repositorySystem
                .resolveArtifact(released, request)
                .getArtifact()
                .getFile()
                .toPath();
    }

    /** The descriptions in a jar, by the names under which the loader reads them. */
    private List<Path> publishedIn(Path jar) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            Path folder = zip.getPath(PUBLISHED);
            if (!Files.isDirectory(folder)) {
                return List.of();
            }
            try (Stream<Path> entries = Files.walk(folder)) {
                return entries.filter(Files::isRegularFile)
                        .map(entry -> folder.relativize(entry).toString())
                        .filter(this::selects)
                        .sorted()
                        .map(name -> Path.of(jar + "!", PUBLISHED, name))
                        .toList();
            }
        }
    }
}
