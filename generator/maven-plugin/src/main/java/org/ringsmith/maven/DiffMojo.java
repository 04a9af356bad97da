package org.ringsmith.maven;

import java.io.File;
import java.util.Objects;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.Diff;

/** Compares the project's descriptions with a baseline, and fails the build if the wire format breaks. */
// It resolves its dependencies itself, since Maven would fail on a sibling that has not been built.
@Mojo(name = "diff", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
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

    /** Whether the build fails too if the budget runs out before a queue is decided. */
    @Parameter(property = "ringsmith.strict", defaultValue = "false")
    boolean strict;

    /** How many steps the solver may take for each queue. */
    @Parameter(property = "ringsmith.budget", defaultValue = "" + Diff.DEFAULT_BUDGET)
    long budget;

    /** Where <code>diff.html</code>, <code>diff.md</code> and <code>diff.json</code> are written. */
    @Parameter(property = "ringsmith.reportDirectory", defaultValue = "${project.build.directory}/ringsmith")
    File reportDirectory;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    RepositorySystemSession repositorySession;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Inject
    RepositorySystem repositorySystem;

    @Inject
    ProjectDependenciesResolver dependenciesResolver;

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        if (Stream.of(against, baseline, baselineArtifact)
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw new MojoFailureException("Set exactly one of against, baseline and baselineArtifact");
        }
        if (budget < 1) {
            throw new MojoFailureException("budget takes a number of steps, 1 or more");
        }
        new Comparison(this).run();
    }
}
