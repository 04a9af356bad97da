package org.ringsmith.server;

import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;

/** Runs the language server on standard input and output. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run());
    }

    /** Serves until the client sends {@code exit} or closes the input, and returns the exit status. */
    public static int run() {
        PrintStream protocol = System.out;
        // Whatever a library prints must not reach the client.
        System.setOut(System.err);
        Locale.setDefault(Locale.ROOT);

        Session session = new Session();
        RingsmithServer server = new RingsmithServer(session);
        ExecutorService reader = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("reader").daemon().factory());
        Launcher<LanguageClient> launcher = new LSPLauncher.Builder<LanguageClient>()
                .setLocalService(server)
                .setRemoteInterface(LanguageClient.class)
                .setInput(System.in)
                .setOutput(protocol)
                .setExecutorService(reader)
                .setExceptionHandler(RingsmithServer::errorOf)
                .create();
        session.connect(launcher.getRemoteProxy());
        Future<?> unused = launcher.startListening();
        // The reader's one thread gets to this when the input has ended.
        reader.execute(session::inputClosed);
        return session.awaitExit();
    }
}
