package org.ringsmith.eclipse.server;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.ringsmith.eclipse.RingsmithPlugin;

/** What the server may call. */
final class Client implements LanguageClient {
    private final Problems problems;
    private boolean ended;

    Client(Problems problems) {
        this.problems = problems;
    }

    /** What an ended server has left in the pipe must not overwrite what is known since. */
    synchronized void end() {
        ended = true;
    }

    @Override
    public synchronized void publishDiagnostics(PublishDiagnosticsParams params) {
        if (!ended) {
            problems.publish(params.getUri(), params.getDiagnostics());
        }
    }

    @Override
    public void showMessage(MessageParams message) {
        logMessage(message);
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams message) {
        logMessage(message);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void logMessage(MessageParams message) {
        if (message.getType() == MessageType.Error || message.getType() == MessageType.Warning) {
            RingsmithPlugin.warn("Language server: " + message.getMessage(), null);
        }
    }

    @Override
    public void telemetryEvent(Object event) {}
}
