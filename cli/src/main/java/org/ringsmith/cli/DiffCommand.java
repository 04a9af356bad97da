package org.ringsmith.cli;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.PathSpec;
import org.ringsmith.dsl.diff.Diff;
import org.ringsmith.dsl.diff.Version;
import org.ringsmith.dsl.diff.git.Revision;
import org.ringsmith.dsl.diff.report.Acceptances;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.generator.html.DiffPage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "diff",
        customSynopsis = {"ringsmith diff [OPTIONS] OLD NEW", "       ringsmith diff [OPTIONS] --against GIT_REF PATH"},
        description = "Compares two versions by their bits and meaning. The status is 1 if the wire format breaks.")
@SuppressWarnings("NullAway.Init")
final class DiffCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        MARKDOWN,
        JSON,
        HTML
    }

    private static final Pattern WITH_DEVICE = Pattern.compile("(.+):([\\w-]+)");

    @Spec
    CommandSpec spec;

    @Mixin
    Inputs inputs;

    @Parameters(paramLabel = "PATH", arity = "1..2", description = Inputs.PATH_HELP)
    List<String> paths;

    @Option(
            names = "--against",
            paramLabel = "GIT_REF",
            description = "Compares the work tree with its merge base with this revision.")
    @Nullable
    String against;

    @Option(
            names = "--accept",
            paramLabel = "FILE",
            description = "A list of intended breaks, one to a line: kind, path, reason.")
    @Nullable
    Path accept;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), markdown, json or html.")
    Format format = Format.TEXT;

    @Option(names = "--strict", description = "The status is 1 too if the budget runs out before a queue is decided.")
    boolean strict;

    @Option(
            names = "--budget",
            paramLabel = "STEPS",
            description = "How long the solver may work on each queue; ${DEFAULT-VALUE} by default.")
    long budget = Diff.DEFAULT_BUDGET;

    @Override
    public Integer call() throws InputException {
        if (paths.size() != (against == null ? 2 : 1)) {
            throw new ParameterException(spec.commandLine(), "give OLD and NEW, or --against GIT_REF and one PATH");
        }
        if (budget < 1) {
            throw new ParameterException(spec.commandLine(), "--budget takes a number of steps, 1 or more");
        }
        Acceptances accepted = accept == null ? Acceptances.parse("", "") : Acceptances.read(accept);
        Report report = (against == null
                        ? Diff.between(load(paths.get(0)), load(paths.get(1)), budget)
                        : since(against, paths.getFirst()))
                .accepting(accepted);
        report.unusedAcceptances().forEach(unused -> spec.commandLine().getErr().println("warning: " + unused));
        spec.commandLine()
                .getOut()
                .print(
                        switch (format) {
                            case TEXT -> report.text();
                            case MARKDOWN -> report.markdown();
                            case JSON -> report.json();
                            case HTML -> DiffPage.of(report);
                        });
        return report.breaksWire() || (strict && report.isUndecided()) ? ExitStatus.ERRORS : ExitStatus.OK;
    }

    private Version load(String path) throws InputException {
        Version version = Version.of(path, inputs.load(List.of(path)));
        String device = PathSpec.parse(path).device();
        return device.isEmpty() ? version : version.only(device);
    }

    /** The path, or its device, may be in just one of the two. */
    private Report since(String gitRef, String pathAndDevice) throws InputException {
        Matcher parts = WITH_DEVICE.matcher(pathAndDevice);
        boolean picksDevice = !new File(pathAndDevice).exists() && parts.matches();
        String name = picksDevice ? parts.group(1) : pathAndDevice;
        Path path = pathOf(name);
        Revision base = Revision.mergeBase(path, gitRef, Path.of(""));
        Version before = base.load(path, inputs.importPath());
        for (Path file : base.readFromDisk()) {
            spec.commandLine()
                    .getErr()
                    .println("note: " + file + " is not in " + before.label() + ", so both sides read it as it is now");
        }
        boolean existed = base.has(path);
        if (!existed && Files.exists(path)) {
            spec.commandLine()
                    .getErr()
                    .println(
                            "note: " + name + " is not in " + before.label()
                                    + ", so all of it counts as added; if it lay elsewhere, give a folder that holds both places");
        }
        boolean isGone = existed && !holdsDescription(path);
        if (!isGone && !Files.exists(path)) {
            throw new InputException(name + ": no such file or folder, in the work tree or in " + before.label());
        }
        Version after = isGone
                ? Version.of(name, Descriptions.ofTexts(Map.of()))
                : Version.of(name, inputs.load(List.of(name)));
        if (!picksDevice) {
            return Diff.between(before, after, budget);
        }
        String device = parts.group(2).replace('-', '_');
        if (before.only(device).devices().isEmpty()
                && after.only(device).devices().isEmpty()) {
            throw new InputException(name + ": no device '" + device + "', in the work tree or in " + before.label());
        }
        return Diff.between(before.only(device), after.only(device), budget);
    }

    private static Path pathOf(String name) throws InputException {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InputException(name + ": no such file or folder", e);
        }
    }

    private static boolean holdsDescription(Path path) throws InputException {
        if (!Files.isDirectory(path)) {
            return Files.exists(path);
        }
        try (Stream<Path> files = Files.walk(path.toRealPath())) {
            return files.anyMatch(
                    file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".wqe"));
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(path + ": cannot be read: " + e.getMessage(), e);
        }
    }
}
