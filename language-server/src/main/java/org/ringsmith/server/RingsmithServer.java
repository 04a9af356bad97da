package org.ringsmith.server;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.JsonDelegate;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.ringsmith.server.tool.RingsmithService;

/** The protocol's life cycle. LSP4J finds the other messages through the three services. */
public final class RingsmithServer implements LanguageServer, Endpoint {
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

    /** LSP4J passes on the requests that it does not know. Left to itself, it answers those under {@code $/} with null. */
    @Override
    public CompletableFuture<?> request(String method, Object parameter) {
        return session.request(workspace -> {
            throw Session.refusal(ResponseErrorCode.MethodNotFound, "there is no request '" + method + "'");
        });
    }

    @Override
    public void notify(String method, Object parameter) {
        // An unknown notification has no answer.
    }

    /** The protocol's requests that no service implements throw, which is no fault of the server's. */
    static ResponseError errorOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (isFromADefaultMethod(cause)) {
                return new ResponseError(
                        ResponseErrorCode.MethodNotFound, "the server does not offer this request", null);
            }
        }
        return RemoteEndpoint.DEFAULT_EXCEPTION_HANDLER.apply(failure);
    }

    /** The same exception from anywhere else, such as a list that cannot be changed, is a bug. */
    private static boolean isFromADefaultMethod(Throwable cause) {
        StackTraceElement[] frames = cause.getStackTrace();
        return cause instanceof UnsupportedOperationException
                && frames.length > 0
                && frames[0].getClassName().startsWith(LanguageServer.class.getPackageName() + ".");
    }

    @JsonDelegate
    public RingsmithService getRingsmithService() {
        return new RingsmithMessages(session);
    }
}
