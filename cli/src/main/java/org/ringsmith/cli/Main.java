package org.ringsmith.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Spelling;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs one command. Only that command's class is loaded, which keeps start-up short. */
public final class Main {
    private static final String USAGE = """
            Usage: ringsmith COMMAND [OPTION...] [PATH...]

            Commands:
              check     Report the faults in descriptions
              generate  Write Java, a C header or reference pages
              describe  List the fields of each layout
              show      Show the bytes that one request stores
              replay    Run the generated Java against traces
              diff      Compare two versions of a description
              decode    Show the fields of a dumped descriptor
              import    Turn a C header into a description
              fmt       Format descriptions
              explain   Explain the code of a finding
              lsp       Serve an editor on standard input and output

            PATH is a .wqe file, a folder of them or a bundled device; PATH:DEVICE picks one device.
            'ringsmith COMMAND --help' lists a command's options, and 'ringsmith --version' gives the version.
            Exit status: 0 fine or only warnings, 1 errors found, 2 bad usage or unreadable input.
            """;

    static final List<String> COMMANDS = List.of(
            "check", "generate", "describe", "show", "replay", "diff", "decode", "import", "fmt", "explain", "lsp");

    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        System.exit(run(out, new PrintWriter(System.err, true, StandardCharsets.UTF_8), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        int status;
        try {
            status = dispatch(out, err, List.of(args));
        } catch (OutOfMemoryError e) {
            err.println("ringsmith: out of memory; give Java more, as in JAVA_OPTS=-Xmx2g");
            status = ExitStatus.USAGE;
        } catch (ReflectiveOperationException | RuntimeException | StackOverflowError | LinkageError e) {
            status = report(e, err);
        }
        if (out.checkError()) {
            err.println("ringsmith: cannot write to standard output");
            status = ExitStatus.USAGE;
        }
        err.flush();
        return status;
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unreleased");
    }

    private static int dispatch(PrintWriter out, PrintWriter err, List<String> args)
            throws ReflectiveOperationException {
        if (args.isEmpty()) {
            err.print(USAGE);
            return ExitStatus.USAGE;
        }
        String name = args.getFirst();
        if (Set.of("help", "--help", "-h").contains(name)) {
            if (args.size() > 1) {
                return dispatch(out, err, List.of(args.get(1), "--help"));
            }
            out.print(USAGE);
            return ExitStatus.OK;
        }
        if (Set.of("--version", "-V").contains(name)) {
            out.println("ringsmith " + version());
            return ExitStatus.OK;
        }
        if (!COMMANDS.contains(name)) {
            String hint = Spelling.nearest(name, COMMANDS)
                    .map(near -> "did you mean '" + near + "'?")
                    .orElse("see 'ringsmith --help'");
            err.println("ringsmith: there is no command '" + name + "'; " + hint);
            return ExitStatus.USAGE;
        }
        return commandLine(name)
                .setOut(out)
                .setErr(err)
                .execute(args.subList(1, args.size()).toArray(String[]::new));
    }

    private static CommandLine commandLine(String name) throws ClassNotFoundException {
        String className = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
        CommandLine command = new CommandLine(Class.forName(Main.class.getPackageName() + "." + className));
        CommandSpec spec = command.getCommandSpec().name("ringsmith " + name);
        if (spec.findOption("--help") == null) {
            spec.addOption(CommandLine.Model.OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        return command.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((e, args) -> {
                    command.getErr().println("ringsmith " + name + ": " + e.getMessage());
                    command.getErr().println("See 'ringsmith " + name + " --help'.");
                    return ExitStatus.USAGE;
                })
                .setExecutionExceptionHandler((e, failed, parsed) -> report(e, command.getErr()));
    }

    private static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof UncheckedIOException wrapper && wrapper.getCause() != null) {
            return report(wrapper.getCause(), err);
        }
        if (failure instanceof Inputs.HasErrorsException) {
            return ExitStatus.ERRORS;
        }
        String message = switch (failure) {
            case IOException e -> FileErrors.message(e);
            case InputException e -> e.getMessage();
            case InvalidPathException e -> e.getMessage();
            default -> "internal error: " + failure + " (set RINGSMITH_DEBUG=1 for the details to report)";
        };
        err.println("ringsmith: " + message);
        if (System.getenv("RINGSMITH_DEBUG") != null) {
            failure.printStackTrace(err);
        }
        return ExitStatus.USAGE;
    }
}
