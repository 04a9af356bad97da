package org.ringsmith.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.ringsmith.dsl.InputException;
import org.ringsmith.generator.c.Flavor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs traces on generated code. It names no class of the replayer, so that it loads on Java 21 too. */
@Command(name = "replay", description = "Generates and compiles a device's Java or C, and runs traces on it.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {
    private static final int JAVA_NEEDED = 25;

    enum PostingForm {
        LIST,
        BUILDER,
        VERBS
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
            paramLabel = "list|builder|verbs",
            description = "Post lists and poll in bulk (the default), or post with the builder and poll lazily."
                    + " In C, verbs goes through the adapters.")
    PostingForm form = PostingForm.LIST;

    @Option(names = "--target", paramLabel = "java|c|c-kernel", description = "What to generate. The default is java.")
    String target = "java";

    @Mixin
    ReplayTools tools;

    @Override
    public Integer call() throws InputException {
        Flavor flavor = switch (target) {
            case "java" -> null;
            case "c" -> Flavor.USER;
            case "c-kernel" -> Flavor.KERNEL;
            default -> throw new InputException("replay has no target '" + target + "'; name java, c or c-kernel");
        };
        if (flavor == null && (form == PostingForm.VERBS || tools.anyIsGiven())) {
            throw new InputException("--form verbs and the options of the C compiler need --target c or c-kernel");
        }
        int feature = Runtime.version().feature();
        if (feature < JAVA_NEEDED
                || (flavor == null
                        && ModuleLayer.boot().findModule("jdk.compiler").isEmpty())) {
            throw new InputException("replay compiles and runs the generated code, which needs a JDK " + JAVA_NEEDED
                    + " or later; this is Java " + feature + (feature < JAVA_NEEDED ? "" : " without a compiler")
                    + ". Install one, set JAVA_HOME to it, and run this again with its java.");
        }
        TraceRunner runner = new TraceRunner(
                inputs.loadValid(path).devices(),
                check,
                spec.commandLine().getOut(),
                spec.commandLine().getErr());
        if (flavor == null) {
            return runner.runOnJava(traces, form);
        }
        tools.check(flavor);
        Path folder = tools.openFolder();
        try {
            return runner.runOnC(traces, form, flavor, folder, tools);
        } finally {
            tools.closeFolder(folder);
        }
    }
}
