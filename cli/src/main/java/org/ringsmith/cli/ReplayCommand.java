package org.ringsmith.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.ringsmith.dsl.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs traces on generated code. It names no class of the replayer, so that it loads on Java 21 too. */
@Command(name = "replay", description = "Generates and compiles a device's Java, and runs traces on it.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {
    private static final int JAVA_NEEDED = 25;

    enum PostingForm {
        LIST,
        BUILDER
    }

    @Spec
    CommandSpec spec;

    @Mixin
    Inputs inputs;

    @Parameters(index = "0", paramLabel = "PATH", description = Inputs.PATH_HELP)
    String path;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "TRACE", description = "Traces, as JSON files.")
    List<Path> traces;

    @Option(names = "--check", description = "Compare with what each trace expects, instead of printing the results.")
    boolean check;

    @Option(
            names = "--form",
            paramLabel = "list|builder",
            description = "Post lists and poll in bulk (the default), or post with the builder and poll lazily.")
    PostingForm form = PostingForm.LIST;

    @Override
    public Integer call() throws InputException {
        int feature = Runtime.version().feature();
        if (feature < JAVA_NEEDED
                || ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw new InputException("replay compiles and runs the generated code, which needs a JDK " + JAVA_NEEDED
                    + " or later; this is Java " + feature + (feature < JAVA_NEEDED ? "" : " without a compiler")
                    + ". Install one, set JAVA_HOME to it, and run this again with its java.");
        }
        TraceRunner runner = new TraceRunner(
                inputs.loadValid(path).devices(),
                form,
                spec.commandLine().getOut(),
                spec.commandLine().getErr());
        int status = ExitStatus.OK;
        for (Path trace : traces) {
            status = Math.max(status, runner.run(trace, check));
        }
        return status;
    }
}
