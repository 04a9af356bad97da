package org.ringsmith.server;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** A client that drives the packaged server, in a process of its own, over standard input and output. */
final class Editor implements LanguageClient, AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    static final Path JAR = ROOT.resolve("language-server/target/ringsmith-language-server.jar");
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    static final Duration PATIENCE = Duration.ofSeconds(90);

    /** The server's requests, with Ringsmith's own as plain JSON. */
    interface Server extends LanguageServer {
        @JsonRequest("ringsmith/diagram")
        CompletableFuture<JsonElement> diagram(Map<String, Object> params);

        @JsonRequest("ringsmith/queueView")
        CompletableFuture<JsonElement> queueView(Map<String, Object> params);

        @JsonRequest("ringsmith/javaPreview")
        CompletableFuture<JsonObject> javaPreview(Map<String, Object> params);

        @JsonRequest("ringsmith/generate")
        CompletableFuture<JsonObject> generate(Map<String, Object> params);

        @JsonRequest("ringsmith/diff")
        CompletableFuture<JsonObject> diff(Map<String, Object> params);

        @JsonRequest("ringsmith/decode")
        CompletableFuture<JsonObject> decode(Map<String, Object> params);

        @JsonRequest("ringsmith/build")
        CompletableFuture<JsonObject> build(Map<String, Object> params);

        @JsonRequest("ringsmith/javaDeclaration")
        CompletableFuture<JsonObject> javaDeclaration(Map<String, Object> params);

        @JsonRequest("ringsmith/newDescription")
        CompletableFuture<JsonObject> newDescription(Map<String, Object> params);

        @JsonNotification("ringsmith/importPaths")
        void importPaths(Map<String, Object> params);

        @JsonRequest("$/unknown")
        CompletableFuture<JsonElement> unknown(Map<String, Object> params);

        @JsonRequest("ringsmith/devices")
        CompletableFuture<List<String>> devices(Map<String, Object> params);
    }

    final Process process;
    final Server server;
    final List<Registration> registrations = new CopyOnWriteArrayList<>();
    final List<WorkspaceEdit> edits = new CopyOnWriteArrayList<>();
    private final Path log;
    private final ExecutorService reader =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final Map<String, PublishDiagnosticsParams> diagnostics = new HashMap<>();

    Editor() throws IOException {
        log = Files.createTempFile("ringsmith-server", ".log");
        process = new ProcessBuilder(
                        JAVA.toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx512m",
                        "-jar",
                        JAR.toString())
                .redirectError(log.toFile())
                .start();
        Launcher<Server> launcher = new Launcher.Builder<Server>()
                .setLocalService(this)
                .setRemoteInterface(Server.class)
                .setInput(process.getInputStream())
                .setOutput(process.getOutputStream())
                .setExecutorService(reader)
                .create();
        var unused = launcher.startListening();
        server = launcher.getRemoteProxy();
    }

    /** The parameters are JSON, with single quotes. */
    InitializeResult initialize(String params) {
        Gson gson = new org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler(Map.of()).getGson();
        InitializeResult result =
                await(server.initialize(gson.fromJson(params.replace('\'', '"'), InitializeParams.class)));
        server.initialized(new InitializedParams());
        return result;
    }

    static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException refusal) {
                throw refusal;
            }
            throw new AssertionError(e);
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("the server did not answer", e);
        }
    }

    TextDocumentService documents() {
        return server.getTextDocumentService();
    }

    WorkspaceService workspace() {
        return server.getWorkspaceService();
    }

    /** Waits until the latest diagnostics of a file pass the test, and returns them. */
    synchronized List<Diagnostic> diagnostics(String uri, Predicate<PublishDiagnosticsParams> test) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!diagnostics.containsKey(uri) || !test.test(diagnostics.get(uri))) {
            if (System.nanoTime() > deadline || !process.isAlive()) {
                throw new AssertionError(
                        "the diagnostics of " + uri + " stayed " + diagnostics.get(uri) + "\n" + log());
            }
            try {
                wait(200);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        return diagnostics.get(uri).getDiagnostics();
    }

    List<Diagnostic> awaitCodes(String uri, String... codes) {
        return diagnostics(uri, latest -> codes(latest.getDiagnostics()).equals(List.of(codes)));
    }

    static List<String> codes(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(diagnostic -> diagnostic.getCode().getLeft())
                .toList();
    }

    synchronized void forgetDiagnostics(String uri) {
        diagnostics.remove(uri);
    }

    synchronized Set<String> urisWithDiagnostics() {
        return Set.copyOf(diagnostics.keySet());
    }

    /** What the server has written to standard error. */
    String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void publishDiagnostics(PublishDiagnosticsParams params) {
        diagnostics.put(params.getUri(), params);
        notifyAll();
    }

    @Override
    public CompletableFuture<Void> registerCapability(RegistrationParams params) {
        registrations.addAll(params.getRegistrations());
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams params) {
        edits.add(params.getEdit());
        return CompletableFuture.completedFuture(new ApplyWorkspaceEditResponse(true));
    }

    @Override
    public void telemetryEvent(Object event) {}

    @Override
    public void showMessage(MessageParams message) {}

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void logMessage(MessageParams message) {}

    @Override
    public void close() throws IOException {
        process.destroy();
        reader.shutdown();
        Files.delete(log);
    }
}
