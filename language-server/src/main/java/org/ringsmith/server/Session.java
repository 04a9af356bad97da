package org.ringsmith.server;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** One client's connection: its life cycle, its workspace, and the way of each message to the worker. */
final class Session {
    /** How long requests that are already read may still take once the input has closed. */
    private static final int GRACE_SECONDS = 3;

    /** What exists from {@code initialize} to {@code shutdown}. */
    private record Running(Workspace workspace, ClientAbilities abilities, DiagnosticsPublisher publisher) {}

    private final Worker worker = new Worker(this::publishNext);
    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private @Nullable LanguageClient client;
    private @Nullable Running running;
    private boolean shutDown;

    void connect(LanguageClient remote) {
        client = remote;
        // Loads the parser while the client is still introducing itself.
        worker.execute(Descriptions::library);
        worker.start();
    }

    LanguageClient client() {
        return Objects.requireNonNull(client);
    }

    CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        return worker.submit(() -> {
            if (running != null || shutDown) {
                throw refusal(ResponseErrorCode.InvalidRequest, "'initialize' may be sent only once");
            }
            ClientAbilities abilities = new ClientAbilities(params);
            Workspace workspace = new Workspace(abilities.importPath());
            abilities.folders().forEach(workspace::addFolder);
            running = new Running(
                    workspace,
                    abilities,
                    new DiagnosticsPublisher(workspace, client(), new Dialect(abilities), this::refreshViews));
            return Capabilities.announce(abilities);
        });
    }

    /** Only on the worker, from a request or an update. */
    ClientAbilities abilities() {
        return Objects.requireNonNull(running).abilities();
    }

    /** Only on the worker, as is {@link #abilities()}. */
    Dialect dialect() {
        return new Dialect(abilities());
    }

    <T> CompletableFuture<T> request(Function<Workspace, T> answer) {
        return worker.submit(() -> {
            if (running == null) {
                throw shutDown
                        ? refusal(ResponseErrorCode.InvalidRequest, "the server is shut down")
                        : refusal(ResponseErrorCode.ServerNotInitialized, "send 'initialize' first");
            }
            return answer.apply(running.workspace());
        });
    }

    static ResponseErrorException refusal(ResponseErrorCode code, String message) {
        return new ResponseErrorException(new ResponseError(code, message, null));
    }

    /** Answers null if the document is neither open nor readable. */
    <T extends @Nullable Object> CompletableFuture<T> request(
            TextDocumentIdentifier identifier, BiFunction<Workspace, Document, T> answer) {
        return request(workspace -> workspace
                .document(workspace.path(identifier.getUri()))
                .map(document -> answer.apply(workspace, document))
                .orElse(null));
    }

    void update(Consumer<Workspace> change) {
        worker.execute(() -> {
            if (running != null) {
                change.accept(running.workspace());
            }
        });
    }

    /** An update after which the document's diagnostics are the first to be published. */
    void edit(String uri, Consumer<Workspace> change) {
        update(workspace -> {
            change.accept(workspace);
            Objects.requireNonNull(running).publisher().putFirst(workspace.path(uri));
        });
    }

    void changedOnDisk(List<String> uris) {
        update(workspace -> {
            for (String uri : uris) {
                workspace.changedOnDisk(uri);
                Objects.requireNonNull(running).publisher().repeat(workspace.path(uri));
            }
        });
    }

    /** Clients ask again for hints and colours only after an edit to the file itself, unless they are told to. */
    private void refreshViews() {
        if (abilities().refreshesInlayHints()) {
            var unused = client().refreshInlayHints();
        }
        if (abilities().refreshesSemanticTokens()) {
            var unused = client().refreshSemanticTokens();
        }
    }

    private boolean publishNext() {
        return running != null && running.publisher().step();
    }

    CompletableFuture<Object> shutdown() {
        return request(workspace -> {
            running = null;
            shutDown = true;
            return null;
        });
    }

    void exit() {
        leaveSoon(() -> shutDown ? 0 : 1);
    }

    void inputClosed() {
        leaveSoon(() -> 0);
    }

    private void leaveSoon(Supplier<Integer> status) {
        worker.execute(() -> exitStatus.complete(status.get()));
        CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS).execute(() -> exitStatus.complete(1));
    }

    int awaitExit() {
        return exitStatus.join();
    }
}
