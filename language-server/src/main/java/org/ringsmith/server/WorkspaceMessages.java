package org.ringsmith.server;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CreateFilesParams;
import org.eclipse.lsp4j.DeleteFilesParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileCreate;
import org.eclipse.lsp4j.FileDelete;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.ringsmith.server.feature.WorkspaceSymbols;

/** Handles the {@code workspace/} messages. */
final class WorkspaceMessages implements WorkspaceService {
    private final Session session;

    WorkspaceMessages(Session session) {
        this.session = session;
    }

    @Override
    public CompletableFuture<Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>> symbol(
            WorkspaceSymbolParams params) {
        return session.request(workspace ->
                Either.forRight(session.dialect().symbols(WorkspaceSymbols.matching(workspace, params.getQuery()))));
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        return session.request(workspace -> new ApplyWorkspaceEditParams(fix(params)))
                .thenCompose(session.client()::applyEdit)
                .thenApply(Object.class::cast);
    }

    private WorkspaceEdit fix(ExecuteCommandParams params) {
        if (session.abilities().takesFixesAsCommands()
                && Dialect.APPLY_FIX.equals(params.getCommand())
                && params.getArguments() != null
                && params.getArguments().size() == 1
                && params.getArguments().getFirst() instanceof JsonObject edit) {
            return new MessageJsonHandler(Map.of()).getGson().fromJson(edit, WorkspaceEdit.class);
        }
        throw Session.refusal(ResponseErrorCode.InvalidParams, "this is no command that the server offered");
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        changedOnDisk(params.getChanges().stream().map(FileEvent::getUri));
    }

    @Override
    public void didCreateFiles(CreateFilesParams params) {
        changedOnDisk(params.getFiles().stream().map(FileCreate::getUri));
    }

    @Override
    public void didDeleteFiles(DeleteFilesParams params) {
        changedOnDisk(params.getFiles().stream().map(FileDelete::getUri));
    }

    @Override
    public void didRenameFiles(RenameFilesParams params) {
        changedOnDisk(params.getFiles().stream().flatMap(file -> Stream.of(file.getOldUri(), file.getNewUri())));
    }

    private void changedOnDisk(Stream<String> uris) {
        session.changedOnDisk(uris.toList());
    }

    @Override
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
        session.update(workspace -> {
            params.getEvent().getRemoved().forEach(folder -> workspace.removeFolder(folder.getUri()));
            params.getEvent().getAdded().forEach(folder -> workspace.addFolder(folder.getUri()));
        });
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {
        // The one option is read at the start.
    }
}
