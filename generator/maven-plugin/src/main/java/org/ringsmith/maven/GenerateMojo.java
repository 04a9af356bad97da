package org.ringsmith.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Checks the project's descriptions and generates code from them. */
@Mojo(
        name = "generate",
        defaultPhase = LifecyclePhase.GENERATE_SOURCES,
        requiresDependencyResolution = ResolutionScope.COMPILE,
        threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class GenerateMojo extends DescriptionsMojo {

    /** Where to write. For Java it becomes a source root. */
    @Parameter(
            property = "ringsmith.outputDirectory",
            defaultValue = "${project.build.directory}/generated-sources/ringsmith")
    File outputDirectory;

    /** What to generate: <code>java</code>, <code>c</code>, <code>c-kernel</code> or <code>html</code>. */
    @Parameter(property = "ringsmith.target", defaultValue = "java")
    String target;

    /** For C: what stands before the device's name, in identifiers and in the names of files. */
    @Parameter(property = "ringsmith.prefix")
    String prefix = "";

    /** For C: whether layouts, codes and constants keep the description's names, without the device's before them. */
    @Parameter(property = "ringsmith.keepNames", defaultValue = "false")
    boolean keepNames;

    /** For C: the SPDX licence expression that starts each file. */
    @Parameter(property = "ringsmith.spdx")
    String spdx = "";

    /** The names of the devices to generate. By default, all. */
    @Parameter(property = "ringsmith.devices")
    List<String> devices = new ArrayList<>();

    /** Whether the descriptions go into the jar, from which other projects can import them and diff against them. */
    @Parameter(property = "ringsmith.packageDescriptions", defaultValue = "true")
    boolean packageDescriptions;

    @Parameter(defaultValue = "${mojoExecution.executionId}", readonly = true)
    String executionId;

    @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
    List<Artifact> pluginArtifacts;

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        new Generation(this).run();
    }
}
