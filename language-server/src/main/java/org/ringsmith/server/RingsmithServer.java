package org.ringsmith.server;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonDelegate;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.ringsmith.server.tool.RingsmithService;

/** The protocol's life cycle. LSP4J finds the other messages through the three services. */
public final class RingsmithServer implements LanguageServer {
    private final Session session;

    RingsmithServer(Session session) {
        this.session = session;
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        return session.initialize(params);
    }

    @Override
    public void initialized(InitializedParams params) {
        session.update(workspace -> {
            if (session.abilities().watchesOnRequest()) {
                var unused = session.client().registerCapability(Capabilities.watchers());
            }
        });
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        return session.shutdown();
    }

    @Override
    public void exit() {
        session.exit();
    }

    @Override
    public void setTrace(SetTraceParams params) {
        // There is no trace to turn on.
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return new DocumentMessages(session);
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new WorkspaceMessages(session);
    }

    @JsonDelegate
    public RingsmithService getRingsmithService() {
        return new RingsmithMessages(session);
    }
}
