package org.ringsmith.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Serves an editor by the Language Server Protocol, on standard input and output.")
final class LspCommand implements Callable<Integer> {
    /** Many clients pass it unasked. */
    @Option(names = "--stdio", hidden = true)
    boolean stdio;

    @Override
    public Integer call() {
        return org.ringsmith.server.Main.run();
    }
}
