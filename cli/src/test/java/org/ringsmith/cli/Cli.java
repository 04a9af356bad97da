package org.ringsmith.cli;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the command, in this JVM. */
record Cli(int status, String out, String err) {
    /** The command for a shell, where a test needs a process with its own folder, locale or limits. */
    static String inShell() {
        return "'%s/bin/java' -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dguice_bytecode_gen_option=DISABLED -cp '%s' %s"
                .formatted(
                        System.getProperty("java.home"),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .map(entry -> new File(entry).getAbsolutePath())
                                .collect(Collectors.joining(File.pathSeparator)),
                        Main.class.getName());
    }

    /** Arguments are taken by their text, so paths can be passed as they are. */
    static Cli run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Cli(status, out.toString(), err.toString());
    }
}
