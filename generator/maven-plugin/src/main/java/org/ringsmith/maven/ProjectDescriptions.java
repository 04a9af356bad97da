package org.ringsmith.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.codehaus.plexus.util.DirectoryScanner;
import org.codehaus.plexus.util.MatchPatterns;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.FindingPrinter;
import org.ringsmith.dsl.Sources;
import org.ringsmith.dsl.finding.Finding;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** Finds and checks a project's descriptions. */
final class ProjectDescriptions {
    /** Where in a jar descriptions are published. */
    static final String PUBLISHED = "META-INF/ringsmith";

    private final DescriptionsMojo mojo;

    ProjectDescriptions(DescriptionsMojo mojo) {
        this.mojo = mojo;
    }

    List<String> effectiveIncludes() {
        return mojo.includes.isEmpty() ? List.of("**/*.wqe") : mojo.includes;
    }

    /** Whether the patterns select a file, given by its path from the source directory. */
    boolean selects(String path) {
        String name = path.replace('/', File.separatorChar);
        return MatchPatterns.from(nativePatterns(effectiveIncludes())).matches(name, true)
                && !MatchPatterns.from(nativePatterns(mojo.excludes)).matches(name, true);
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
        scanner.setExcludes(mojo.excludes.toArray(String[]::new));
        scanner.addDefaultExcludes();
        scanner.scan();
        return Arrays.stream(scanner.getIncludedFiles())
                .sorted()
                .map(name -> folder.resolve(name).normalize())
                .toList();
    }

    /** The configured import path, then the given places of dependencies. */
    List<Path> importPathWith(List<Path> dependencies) {
        return Stream.concat(mojo.importPath.stream().map(File::toPath), dependencies.stream())
                .toList();
    }

    Analysis analyze(List<Path> files, List<Path> dependencies) {
        return new Descriptions(Sources.DISK, importPathWith(dependencies)).analyze(files);
    }

    /** It is no mistake for a parent to have none: its modules inherit the plugin from it. */
    void reportNone() {
        String message = "No descriptions in " + mojo.sourceDirectory;
        if (isParent()) {
            mojo.getLog().debug(message);
        } else {
            mojo.getLog().warn(message);
        }
    }

    boolean isParent() {
        return mojo.project.getPackaging().equals("pom");
    }

    /** Logs the findings, marks them in an IDE, and fails the build with the first that counts. */
    void report(Analysis analysis) throws MojoFailureException {
        for (Finding finding : analysis.findings()) {
            String text = FindingPrinter.text(finding, analysis).stripTrailing();
            if (finding.isError()) {
                mojo.getLog().error(text);
            } else {
                mojo.getLog().warn(text);
            }
        }
        // Outside an IDE the build context would log each finding a second time.
        if (!(mojo.buildContext instanceof DefaultBuildContext)) {
            mark(analysis);
        }
        List<Finding> fatal = analysis.findings().stream()
                .filter(finding -> finding.isError() || mojo.failOnWarning)
                .toList();
        if (!fatal.isEmpty()) {
            Finding first = fatal.get(0);
            throw new MojoFailureException(first.span().file() + ":"
                    + first.span().line() + ":" + first.span().column() + ": " + message(first)
                    + (fatal.size() == 1 ? "" : " (and " + (fatal.size() - 1) + " more)"));
        }
    }

    private void mark(Analysis analysis) {
        analysis.files().keySet().stream()
                .map(File::new)
                .filter(File::isFile)
                .forEach(mojo.buildContext::removeMessages);
        for (Finding finding : analysis.findings()) {
            File file = new File(finding.span().file());
            if (file.isFile()) {
                int severity = finding.isError() ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING;
                mojo.buildContext.addMessage(
                        file, finding.span().line(), finding.span().column(), message(finding), severity, null);
            }
        }
    }

    private static String message(Finding finding) {
        return finding.message() + " [" + finding.code().id() + "]";
    }
}
