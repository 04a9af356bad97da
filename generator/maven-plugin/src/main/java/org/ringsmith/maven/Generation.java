package org.ringsmith.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.output.OutputDirectory;
import org.ringsmith.generator.output.Target;

/** The work of the {@code generate} goal. */
final class Generation {
    private final GenerateMojo mojo;
    private final ProjectDescriptions descriptions;

    Generation(GenerateMojo mojo) {
        this.mojo = mojo;
        this.descriptions = new ProjectDescriptions(mojo);
    }

    void run() throws MojoExecutionException, MojoFailureException {
        Target chosen = Target.named(mojo.target)
                .orElseThrow(() -> new MojoFailureException(
                        "No target '" + mojo.target + "'; choose one of " + String.join(", ", Target.ids())));
        COptions options = options(chosen);
        List<Path> sources = descriptions.filesIn(mojo.sourceDirectory.toPath());
        if (chosen == Target.JAVA) {
            mojo.project.addCompileSourceRoot(mojo.outputDirectory.getPath());
        }
        if (sources.isEmpty()) {
            descriptions.reportNone();
        } else if (mojo.packageDescriptions) {
            publishDescriptions();
        }
        try {
            Path stamps = Path.of(mojo.project.getBuild().getDirectory(), "ringsmith");
            Stamp stamp = new Stamp(
                    stamps.resolve(mojo.executionId.replaceAll("[^\\w-]", "_") + ".stamp"),
                    settings(sources) + options);
            if (stamp.isCurrent()) {
                mojo.getLog().info("Nothing to generate: " + mojo.outputDirectory + " is up to date");
            } else if (!sources.isEmpty() || mojo.outputDirectory.exists()) {
                generate(chosen, options, sources, stamp);
            }
        } catch (GenerationException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException e) {
            throw new MojoExecutionException(FileErrors.message(e), e);
        }
    }

    private COptions options(Target chosen) throws MojoFailureException {
        try {
            return chosen.accept(new COptions(
                    Objects.requireNonNullElse(mojo.prefix, ""),
                    mojo.keepNames,
                    Objects.requireNonNullElse(mojo.spdx, "")));
        } catch (IllegalArgumentException e) {
            throw new MojoFailureException(e.getMessage());
        }
    }

    private void generate(Target chosen, COptions options, List<Path> sources, Stamp stamp)
            throws IOException, MojoFailureException {
        stamp.forget();
        Analysis analysis = descriptions.analyze(sources, dependencies());
        descriptions.report(analysis);
        OutputDirectory.Outcome outcome = new OutputDirectory(mojo.outputDirectory.toPath(), options)
                .replace(chosen, wanted(analysis), mojo.executionId);
        outcome.notes().forEach(mojo.getLog()::info);
        mojo.getLog().info(mojo.outputDirectory + ": " + outcome.summary());
        if (!outcome.written().isEmpty() || !outcome.removed().isEmpty()) {
            mojo.buildContext.refresh(mojo.outputDirectory);
        }
        stamp.record(Stream.concat(analysis.dependencies().stream(), outcome.files().stream())
                .toList());
    }

    private List<Device> wanted(Analysis analysis) throws MojoFailureException {
        List<String> known = analysis.devices().stream().map(Device::name).toList();
        for (String name : mojo.devices) {
            if (!known.contains(name)) {
                throw new MojoFailureException("No device '" + name + "' in " + mojo.sourceDirectory + ", which has "
                        + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
        }
        return analysis.devices().stream()
                .filter(device -> mojo.devices.isEmpty() || mojo.devices.contains(device.name()))
                .toList();
    }

    private void publishDescriptions() {
        Resource resource = new Resource();
        resource.setDirectory(mojo.sourceDirectory.getPath());
        resource.setTargetPath(ProjectDescriptions.PUBLISHED);
        resource.setIncludes(new ArrayList<>(descriptions.effectiveIncludes()));
        resource.setExcludes(new ArrayList<>(mojo.excludes));
        mojo.project.addResource(resource);
    }

    /** All that the output depends on, but for the contents of the descriptions. */
    private String settings(List<Path> sources) throws IOException {
        List<Object> settings =
                new ArrayList<>(List.of(sources, mojo.outputDirectory, mojo.target, mojo.devices, mojo.failOnWarning));
        for (Path entry : descriptions.importPathWith(dependencies())) {
            settings.add(Files.isDirectory(entry) ? entry : Stamp.version(entry));
        }
        for (Artifact artifact : mojo.pluginArtifacts) {
            settings.add(Stamp.version(artifact.getFile().toPath()));
        }
        return settings.toString();
    }

    private List<Path> dependencies() {
        return mojo.project.getArtifacts().stream()
                .map(Artifact::getFile)
                .filter(Objects::nonNull)
                .map(File::toPath)
                .toList();
    }
}
