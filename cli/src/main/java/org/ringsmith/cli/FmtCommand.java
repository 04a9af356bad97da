package org.ringsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.FindingPrinter;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.PathSpec;
import org.ringsmith.dsl.format.Formatter;
import org.ringsmith.dsl.syntax.ParsedFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "fmt", description = "Formats descriptions in place, and lists those that it changes.")
@SuppressWarnings("NullAway.Init")
final class FmtCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A .wqe file or a folder of them.")
    List<String> paths;

    @Option(
            names = "--check",
            description = "Change nothing; list the files that are not formatted, and exit with 1 if there are any.")
    boolean check;

    @Override
    public Integer call() throws InputException, IOException {
        Set<Path> files = new LinkedHashSet<>();
        for (String path : paths) {
            for (Path file : PathSpec.parse(path).files()) {
                if (!Files.isRegularFile(file)) {
                    throw new InputException(path + ": is not a file or folder; a bundled device cannot be formatted");
                }
                files.add(file.normalize());
            }
        }
        int status = ExitStatus.OK;
        for (Path file : files) {
            try {
                status = Math.max(status, format(file));
            } catch (IOException e) {
                throw FileErrors.at(file, e);
            }
        }
        return status;
    }

    private int format(Path file) throws IOException {
        Descriptions descriptions = new Descriptions();
        ParsedFile parsed = descriptions.parse(file);
        String text = parsed.source().text();
        Optional<String> formatted = Formatter.format(parsed);
        if (formatted.isEmpty()) {
            PrintWriter err = spec.commandLine().getErr();
            Analysis analysis = descriptions.analyze(List.of(file));
            parsed.findings().forEach(finding -> err.println(FindingPrinter.text(finding, analysis)));
            err.println(file + ": left as it is");
            return ExitStatus.ERRORS;
        }
        if (formatted.get().equals(text)) {
            return ExitStatus.OK;
        }
        if (!check) {
            TextFile.rewrite(file, text, formatted.get());
        }
        spec.commandLine().getOut().println(file);
        return check ? ExitStatus.ERRORS : ExitStatus.OK;
    }
}
