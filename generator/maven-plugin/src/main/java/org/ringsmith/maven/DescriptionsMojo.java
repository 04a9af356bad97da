package org.ringsmith.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.sonatype.plexus.build.incremental.BuildContext;

/**
 * The parameters of both goals. No mojo names a class of the tools, so Maven can load it on a Java that is too old for
 * them, and the user reads what to do.
 */
@SuppressWarnings("NullAway.Init")
abstract class DescriptionsMojo extends AbstractMojo {
    private static final int JAVA_NEEDED = 21;

    /** The folder of the descriptions. */
    @Parameter(property = "ringsmith.sourceDirectory", defaultValue = "${project.basedir}/src/main/wqe")
    File sourceDirectory;

    /** Patterns of the files to read, from the source directory. By default, every <code>.wqe</code> file. */
    @Parameter
    List<String> includes = new ArrayList<>();

    /** Patterns of the files to leave out. */
    @Parameter
    List<String> excludes = new ArrayList<>();

    /** Folders and jars in which imports are sought, before the dependencies. */
    @Parameter
    List<File> importPath = new ArrayList<>();

    /** Whether a warning fails the build. */
    @Parameter(property = "ringsmith.failOnWarning", defaultValue = "false")
    boolean failOnWarning;

    /** Whether to do nothing. */
    @Parameter(property = "ringsmith.skip", defaultValue = "false")
    boolean skip;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Inject
    BuildContext buildContext;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped");
        } else if (Runtime.version().feature() < JAVA_NEEDED) {
            throw new MojoFailureException("Ringsmith needs Java " + JAVA_NEEDED + " or later, but Maven runs on Java "
                    + Runtime.version().feature() + "; set JAVA_HOME to a newer JDK");
        } else {
            run();
        }
    }

    abstract void run() throws MojoExecutionException, MojoFailureException;
}
