package org.ringsmith.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Reaches the commands in this JVM, since a process for each run would take minutes. */
public final class Commands {
    public record Result(int status, String out, String err) {}

    private Commands() {}

    public static Result run(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }

    public static List<String> names() {
        return Main.COMMANDS;
    }

    /** Unlike the help, this has the hidden options, which still work. */
    public static CommandSpec spec(String name) throws ClassNotFoundException {
        String capitalised = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        return new CommandLine(Class.forName("org.ringsmith.cli." + capitalised + "Command")).getCommandSpec();
    }
}
