package org.ringsmith.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.DirectoryScanner;
import org.codehaus.plexus.util.MatchPatterns;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.Sources;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.FindingPrinter;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** Finds and checks a project's descriptions. */
@SuppressWarnings("NullAway.Init")
abstract class DescriptionsMojo extends AbstractMojo {
    /** Where in a jar descriptions are published. */
    static final String PUBLISHED = "META-INF/ringsmith";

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
        } else {
            run();
        }
    }

    abstract void run() throws MojoExecutionException, MojoFailureException;

    List<String> effectiveIncludes() {
        return includes.isEmpty() ? List.of("**/*.wqe") : includes;
    }

    /** Whether the patterns select a file, given by its path from the source directory. */
    boolean selects(String path) {
        String name = path.replace('/', File.separatorChar);
        return MatchPatterns.from(nativePatterns(effectiveIncludes())).matches(name, true)
                && !MatchPatterns.from(nativePatterns(excludes)).matches(name, true);
    }

    private static List<String> nativePatterns(List<String> patterns) {
        return patterns.stream()
                .map(pattern -> (pattern.endsWith("/") ? pattern + "**" : pattern).replace('/', File.separatorChar))
                .toList();
    }

    /** The files under a folder that the patterns select, in a fixed order. */
    List<Path> filesIn(Path folder) {
        if (!folder.toFile().isDirectory()) {
            return List.of();
        }
        DirectoryScanner scanner = new DirectoryScanner();
        scanner.setBasedir(folder.toFile());
        scanner.setIncludes(effectiveIncludes().toArray(String[]::new));
        scanner.setExcludes(excludes.toArray(String[]::new));
        scanner.addDefaultExcludes();
        scanner.scan();
        return Arrays.stream(scanner.getIncludedFiles())
                .sorted()
                .map(name -> folder.resolve(name).normalize())
                .toList();
    }

    List<Path> effectiveImportPath() {
        Stream<File> dependencies =
                project.getArtifacts().stream().map(Artifact::getFile).filter(Objects::nonNull);
        return Stream.concat(importPath.stream(), dependencies)
                .map(File::toPath)
                .toList();
    }

    Analysis analyze(List<Path> files) {
        return new Descriptions(Sources.DISK, effectiveImportPath()).analyze(files);
    }

    /** Logs the findings, marks them in an IDE, and fails the build with the first that counts. */
    void report(Analysis analysis) throws MojoFailureException {
        for (Finding finding : analysis.findings()) {
            String text = FindingPrinter.text(finding, analysis).stripTrailing();
            if (finding.isError()) {
                getLog().error(text);
            } else {
                getLog().warn(text);
            }
        }
        // Outside an IDE the build context would log each finding a second time.
        if (!(buildContext instanceof DefaultBuildContext)) {
            mark(analysis);
        }
        List<Finding> fatal = analysis.findings().stream()
                .filter(finding -> finding.isError() || failOnWarning)
                .toList();
        if (!fatal.isEmpty()) {
            Finding first = fatal.getFirst();
            throw new MojoFailureException(first.span().file() + ":"
                    + first.span().line() + ":" + first.span().column() + ": " + message(first)
                    + (fatal.size() == 1 ? "" : " (and " + (fatal.size() - 1) + " more)"));
        }
    }

    private void mark(Analysis analysis) {
        analysis.files().keySet().stream().map(File::new).filter(File::isFile).forEach(buildContext::removeMessages);
        for (Finding finding : analysis.findings()) {
            File file = new File(finding.span().file());
            if (file.isFile()) {
                int severity = finding.isError() ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING;
                buildContext.addMessage(
                        file, finding.span().line(), finding.span().column(), message(finding), severity, null);
            }
        }
    }

    private static String message(Finding finding) {
        return finding.message() + " [" + finding.code().id() + "]";
    }
}
