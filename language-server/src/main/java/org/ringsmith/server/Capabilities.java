package org.ringsmith.server;

import java.util.List;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.FileOperationFilter;
import org.eclipse.lsp4j.FileOperationOptions;
import org.eclipse.lsp4j.FileOperationPattern;
import org.eclipse.lsp4j.FileOperationsServerCapabilities;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.ringsmith.server.feature.Colours;

/** What the server tells a client that it can do. */
final class Capabilities {
    private static final String DESCRIPTIONS = "**/*.wqe";

    private Capabilities() {}

    static InitializeResult announce(ClientAbilities client) {
        ServerCapabilities server = new ServerCapabilities();
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Incremental);
        sync.setSave(true);
        server.setTextDocumentSync(sync);
        server.setCompletionProvider(new CompletionOptions(false, List.of("[", ".", "@")));
        server.setHoverProvider(true);
        server.setInlayHintProvider(true);
        server.setDefinitionProvider(true);
        server.setReferencesProvider(true);
        server.setDocumentHighlightProvider(true);
        server.setRenameProvider(
                client.preparesRenames() ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true));
        server.setDocumentSymbolProvider(true);
        server.setWorkspaceSymbolProvider(true);
        server.setSemanticTokensProvider(new SemanticTokensWithRegistrationOptions(Colours.legend(), true));
        server.setFoldingRangeProvider(true);
        server.setDocumentFormattingProvider(true);
        server.setDocumentRangeFormattingProvider(true);
        server.setCodeActionProvider(
                client.takesActionLiterals()
                        ? Either.forRight(new CodeActionOptions(List.of(CodeActionKind.QuickFix)))
                        : Either.forLeft(true));
        if (client.takesFixesAsCommands()) {
            server.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(Dialect.APPLY_FIX)));
        }
        server.setWorkspace(workspace());
        return new InitializeResult(
                server, new ServerInfo("Ringsmith", Main.class.getPackage().getImplementationVersion()));
    }

    private static WorkspaceServerCapabilities workspace() {
        WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
        folders.setSupported(true);
        folders.setChangeNotifications(true);
        // Watchers of *.wqe say nothing when a whole folder goes.
        FileOperationOptions everything =
                new FileOperationOptions(List.of(new FileOperationFilter(new FileOperationPattern("**/*"), "file")));
        FileOperationsServerCapabilities operations = new FileOperationsServerCapabilities();
        operations.setDidRename(everything);
        operations.setDidDelete(everything);
        WorkspaceServerCapabilities workspace = new WorkspaceServerCapabilities(folders);
        workspace.setFileOperations(operations);
        return workspace;
    }

    static RegistrationParams watchers() {
        var options = new DidChangeWatchedFilesRegistrationOptions(
                List.of(new FileSystemWatcher(Either.forLeft(DESCRIPTIONS))));
        return new RegistrationParams(List.of(new Registration("watch", "workspace/didChangeWatchedFiles", options)));
    }
}
