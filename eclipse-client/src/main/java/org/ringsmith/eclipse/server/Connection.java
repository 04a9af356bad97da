package org.ringsmith.eclipse.server;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.Platform;
import org.eclipse.lsp4j.ClientInfo;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.osgi.framework.FrameworkUtil;
import org.ringsmith.eclipse.RingsmithPlugin;
import org.ringsmith.eclipse.server.ClassPaths.ClassPath;
import org.ringsmith.eclipse.server.RingsmithServer.ImportPathsParams;

/** One run of the server's process, and what it has been told so far. */
final class Connection {
    private static final String SERVER_JAR = "server/ringsmith-language-server.jar";

    private final Client client;
    private final Process process;
    private final RingsmithServer remote;
    private final Map<String, TextDocumentItem> documents = new HashMap<>();
    private final List<CompletableFuture<?>> unanswered = new ArrayList<>();
    private boolean ended;
    private Set<WorkspaceFolder> folders = Set.of();
    private Set<ClassPath> classPaths = Set.of();
    private List<String> tokenTypes = List.of();

    Connection(Client client) throws IOException {
        this.client = client;
        process = new ProcessBuilder(
                        JavaRuntime.executable().toString(),
                        // With less to inline, the optimising compiler is done after fewer edits.
                        "-XX:FreqInlineSize=100",
                        "-XX:InlineSmallCode=1000",
                        "-XX:+UseSerialGC",
                        // The JVM logs to standard output unless told otherwise, and that is the protocol's channel.
                        "-Xlog:disable",
                        "-Xlog:all=warning:stderr",
                        "-jar",
                        serverJar().toString())
                .redirectError(ProcessBuilder.Redirect.appendTo(logFile().toFile()))
                .start();
        ExecutorService reader = Server.daemonThread("Ringsmith server reader");
        Launcher<RingsmithServer> launcher = new Launcher.Builder<RingsmithServer>()
                .setLocalService(client)
                .setRemoteInterface(RingsmithServer.class)
                .setInput(process.getInputStream())
                .setOutput(process.getOutputStream())
                .setExecutorService(reader)
                .create();
        var unused = launcher.startListening();
        reader.shutdown();
        remote = launcher.getRemoteProxy();
    }

    static Path logFile() {
        return Platform.getStateLocation(FrameworkUtil.getBundle(Connection.class))
                .append("server.log")
                .toPath();
    }

    private static Path serverJar() throws IOException {
        URL extracted =
                FileLocator.toFileURL(FrameworkUtil.getBundle(Connection.class).getEntry(SERVER_JAR));
        // Equinox leaves spaces in this URL unescaped, so it is not a URI.
        return new File(extracted.getPath()).toPath();
    }

    /** Returns when the server is ready or has ended. */
    void initialize(Set<WorkspaceFolder> initialFolders) {
        folders = initialFolders;
        InitializeParams params = new InitializeParams();
        params.setProcessId((int) ProcessHandle.current().pid());
        params.setClientInfo(new ClientInfo("Eclipse"));
        params.setWorkspaceFolders(List.copyOf(folders));
        params.setInitializationOptions(Map.of("importPath", importPath()));
        params.setCapabilities(Capabilities.ofThisClient());
        CompletableFuture<InitializeResult> answer = remote.initialize(params);
        CompletableFuture.anyOf(answer, process.onExit())
                .exceptionally(failure -> failure)
                .join();
        if (!answer.isDone() || answer.isCompletedExceptionally()) {
            process.destroyForcibly();
            return;
        }
        var semanticTokens = answer.join().getCapabilities().getSemanticTokensProvider();
        tokenTypes =
                semanticTokens == null ? List.of() : semanticTokens.getLegend().getTokenTypes();
        remote.initialized(new InitializedParams());
    }

    private static List<String> importPath() {
        String entries = RingsmithPlugin.preference(RingsmithPlugin.IMPORT_PATH_PREFERENCE);
        return Arrays.stream(entries.split(File.pathSeparator, -1))
                .filter(entry -> !entry.isBlank())
                .toList();
    }

    RingsmithServer remote() {
        return remote;
    }

    List<String> tokenTypes() {
        return tokenTypes;
    }

    CompletableFuture<Process> onExit() {
        return process.onExit();
    }

    /** Fails the request if the server has ended, or ends before it answers. */
    synchronized void expectAnswer(CompletableFuture<?> request) {
        unanswered.removeIf(CompletableFuture::isDone);
        unanswered.add(request);
        if (ended) {
            failUnanswered();
        }
    }

    private synchronized void failUnanswered() {
        ended = true;
        unanswered.forEach(request -> request.completeExceptionally(
                new IOException("The language server ended before it answered. Try again.")));
    }

    /** Tells the server how the open documents, by URI, differ from what it last heard. */
    void syncDocuments(Map<String, String> texts) {
        TextDocumentService service = remote.getTextDocumentService();
        for (String uri : List.copyOf(documents.keySet())) {
            if (!texts.containsKey(uri)) {
                documents.remove(uri);
                service.didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri)));
            }
        }
        texts.forEach((uri, text) -> {
            TextDocumentItem known = documents.get(uri);
            if (known == null) {
                TextDocumentItem opened = new TextDocumentItem(uri, "wqe", 1, text);
                documents.put(uri, opened);
                service.didOpen(new DidOpenTextDocumentParams(opened));
            } else if (!known.getText().equals(text)) {
                known.setText(text);
                known.setVersion(known.getVersion() + 1);
                service.didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(uri, known.getVersion()),
                        List.of(new TextDocumentContentChangeEvent(text))));
            }
        });
    }

    void syncFolders(Set<WorkspaceFolder> current) {
        if (!current.equals(folders)) {
            var change = new WorkspaceFoldersChangeEvent(without(current, folders), without(folders, current));
            folders = current;
            remote.getWorkspaceService().didChangeWorkspaceFolders(new DidChangeWorkspaceFoldersParams(change));
        }
    }

    void syncClassPaths(Set<ClassPath> current) {
        if (!current.equals(classPaths)) {
            classPaths = current;
            Map<String, List<String>> byFolder = new HashMap<>();
            current.forEach(path -> byFolder.put(path.folder(), path.entries()));
            remote.importPaths(new ImportPathsParams(byFolder));
        }
    }

    private static List<WorkspaceFolder> without(Set<WorkspaceFolder> all, Set<WorkspaceFolder> unwanted) {
        return all.stream().filter(folder -> !unwanted.contains(folder)).toList();
    }

    /** The server holds nothing unsaved, and a signal reaches it even if it has stopped reading. */
    void end() {
        client.end();
        failUnanswered();
        ProcessHandle handle = process.toHandle();
        handle.destroy();
        var unused = handle.onExit()
                .completeOnTimeout(handle, 2, TimeUnit.SECONDS)
                .thenAccept(ProcessHandle::destroyForcibly);
    }
}
