package org.ringsmith.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.OutputDirectory;
import org.ringsmith.generator.Target;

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
        Target chosen = Target.named(target)
                .orElseThrow(() -> new MojoFailureException(
                        "No target '" + target + "'; choose one of " + String.join(", ", Target.ids())));
        List<Path> sources = filesIn(sourceDirectory.toPath());
        if (chosen == Target.JAVA) {
            project.addCompileSourceRoot(outputDirectory.getPath());
        }
        if (sources.isEmpty()) {
            getLog().warn("No descriptions in " + sourceDirectory);
        } else if (packageDescriptions) {
            publishDescriptions();
        }
        try {
            Path stamps = Path.of(project.getBuild().getDirectory(), "ringsmith");
            Stamp stamp =
                    new Stamp(stamps.resolve(executionId.replaceAll("[^\\w-]", "_") + ".stamp"), settings(sources));
            if (stamp.isCurrent()) {
                getLog().info("Nothing to generate: " + outputDirectory + " is up to date");
            } else if (!sources.isEmpty() || outputDirectory.exists()) {
                generate(chosen, sources, stamp);
            }
        } catch (GenerationException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    private void generate(Target chosen, List<Path> sources, Stamp stamp) throws IOException, MojoFailureException {
        stamp.forget();
        Analysis analysis = analyze(sources);
        report(analysis);
        OutputDirectory.Outcome outcome =
                new OutputDirectory(outputDirectory.toPath()).replace(chosen, wanted(analysis), executionId);
        getLog().info(outputDirectory + ": " + outcome.summary());
        if (!outcome.written().isEmpty() || !outcome.removed().isEmpty()) {
            buildContext.refresh(outputDirectory);
        }
        stamp.record(Stream.concat(analysis.dependencies().stream(), outcome.files().stream())
                .toList());
    }

    private List<Device> wanted(Analysis analysis) throws MojoFailureException {
        List<String> known = analysis.devices().stream().map(Device::name).toList();
        for (String name : devices) {
            if (!known.contains(name)) {
                throw new MojoFailureException("No device '" + name + "' in " + sourceDirectory + ", which has "
                        + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
        }
        return analysis.devices().stream()
                .filter(device -> devices.isEmpty() || devices.contains(device.name()))
                .toList();
    }

    private void publishDescriptions() {
        Resource resource = new Resource();
        resource.setDirectory(sourceDirectory.getPath());
        resource.setTargetPath(PUBLISHED);
        resource.setIncludes(new ArrayList<>(effectiveIncludes()));
        resource.setExcludes(new ArrayList<>(excludes));
        project.addResource(resource);
    }

    /** All that the output depends on, but for the contents of the descriptions. */
    private String settings(List<Path> sources) throws IOException {
        List<Object> settings = new ArrayList<>(List.of(sources, outputDirectory, target, devices, failOnWarning));
        for (Path entry : effectiveImportPath()) {
            settings.add(Files.isDirectory(entry) ? entry : Stamp.version(entry));
        }
        for (Artifact artifact : pluginArtifacts) {
            settings.add(Stamp.version(artifact.getFile().toPath()));
        }
        return settings.toString();
    }
}
