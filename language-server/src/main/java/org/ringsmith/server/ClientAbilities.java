package org.ringsmith.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionItemKindCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.SemanticTokensWorkspaceCapabilities;
import org.eclipse.lsp4j.SymbolCapabilities;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.SymbolKindCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.ringsmith.server.workspace.Uris;

/** What a client said of itself in {@code initialize}. Every part of that message is optional. */
final class ClientAbilities {
    private final InitializeParams params;

    ClientAbilities(InitializeParams params) {
        this.params = params;
    }

    @SuppressWarnings("deprecation") // Older clients name their one folder only in rootUri.
    List<String> folders() {
        List<WorkspaceFolder> folders = params.getWorkspaceFolders();
        return folders == null || folders.isEmpty()
                ? Stream.ofNullable(params.getRootUri()).toList()
                : folders.stream().map(WorkspaceFolder::getUri).toList();
    }

    /** Relative entries start from the first folder. */
    List<Path> importPath() {
        if (!(params.getInitializationOptions() instanceof JsonObject options
                && options.get("importPath") instanceof JsonArray entries)) {
            return List.of();
        }
        Path base = folders().stream()
                .flatMap(uri -> Uris.file(uri).stream())
                .findFirst()
                .orElse(Path.of("").toAbsolutePath());
        return entries.asList().stream()
                .filter(JsonElement::isJsonPrimitive)
                .map(JsonElement::getAsString)
                .map(entry ->
                        Uris.file(entry).orElseGet(() -> base.resolve(entry).normalize()))
                .toList();
    }

    /** The first format is the one that the client prefers. */
    boolean wantsMarkdown() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getHover)
                .map(HoverCapabilities::getContentFormat)
                .flatMap(formats -> formats.stream().findFirst())
                .map(MarkupKind.MARKDOWN::equals)
                .orElse(false);
    }

    boolean takesSnippets() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getCompletion)
                .map(CompletionCapabilities::getCompletionItem)
                .map(CompletionItemCapabilities::getSnippetSupport)
                .orElse(false);
    }

    boolean takesNestedSymbols() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getDocumentSymbol)
                .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
                .orElse(false);
    }

    /** Empty if it knows just the kinds of the protocol's first version. A client that lists any copes with all. */
    Optional<List<SymbolKind>> outlineKinds() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getDocumentSymbol)
                .map(DocumentSymbolCapabilities::getSymbolKind)
                .map(SymbolKindCapabilities::getValueSet);
    }

    Optional<List<SymbolKind>> workspaceSymbolKinds() {
        return workspace()
                .map(WorkspaceClientCapabilities::getSymbol)
                .map(SymbolCapabilities::getSymbolKind)
                .map(SymbolKindCapabilities::getValueSet);
    }

    Optional<List<CompletionItemKind>> completionKinds() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getCompletion)
                .map(CompletionCapabilities::getCompletionItemKind)
                .map(CompletionItemKindCapabilities::getValueSet);
    }

    boolean takesActionLiterals() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getCodeAction)
                .map(CodeActionCapabilities::getCodeActionLiteralSupport)
                .isPresent();
    }

    boolean takesPreferredActions() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getCodeAction)
                .map(CodeActionCapabilities::getIsPreferredSupport)
                .orElse(false);
    }

    /** Without literals, a fix is a command, on which the server asks the client to make the edit. */
    boolean takesFixesAsCommands() {
        return !takesActionLiterals()
                && workspace().map(WorkspaceClientCapabilities::getApplyEdit).orElse(false);
    }

    boolean preparesRenames() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getRename)
                .map(RenameCapabilities::getPrepareSupport)
                .orElse(false);
    }

    boolean takesRelatedInformation() {
        return textDocument()
                .map(TextDocumentClientCapabilities::getPublishDiagnostics)
                .map(PublishDiagnosticsCapabilities::getRelatedInformation)
                .orElse(false);
    }

    boolean watchesOnRequest() {
        return workspace()
                .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
                .orElse(false);
    }

    boolean refreshesInlayHints() {
        return workspace()
                .map(WorkspaceClientCapabilities::getInlayHint)
                .map(InlayHintWorkspaceCapabilities::getRefreshSupport)
                .orElse(false);
    }

    boolean refreshesSemanticTokens() {
        return workspace()
                .map(WorkspaceClientCapabilities::getSemanticTokens)
                .map(SemanticTokensWorkspaceCapabilities::getRefreshSupport)
                .orElse(false);
    }

    private Optional<TextDocumentClientCapabilities> textDocument() {
        return Optional.ofNullable(params.getCapabilities()).map(ClientCapabilities::getTextDocument);
    }

    private Optional<WorkspaceClientCapabilities> workspace() {
        return Optional.ofNullable(params.getCapabilities()).map(ClientCapabilities::getWorkspace);
    }
}
