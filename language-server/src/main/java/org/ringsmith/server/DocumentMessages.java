package org.ringsmith.server;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;
import org.ringsmith.server.completion.Completions;
import org.ringsmith.server.feature.Colours;
import org.ringsmith.server.feature.Definitions;
import org.ringsmith.server.feature.Folding;
import org.ringsmith.server.feature.Formatting;
import org.ringsmith.server.feature.Hovers;
import org.ringsmith.server.feature.InlayHints;
import org.ringsmith.server.feature.Outline;
import org.ringsmith.server.feature.QuickFixes;
import org.ringsmith.server.feature.References;
import org.ringsmith.server.feature.Rename;
import org.ringsmith.server.workspace.Workspace;

/** Hands each {@code textDocument/} message to its feature. */
final class DocumentMessages implements TextDocumentService {
    private final Session session;

    DocumentMessages(Session session) {
        this.session = session;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        TextDocumentItem item = params.getTextDocument();
        session.edit(item.getUri(), workspace -> {
            workspace.open(item.getUri(), item.getVersion(), item.getText());
            workspace.checkDisk();
        });
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier document = params.getTextDocument();
        int version = Objects.requireNonNullElse(document.getVersion(), 0);
        session.edit(
                document.getUri(),
                workspace -> workspace.change(document.getUri(), version, params.getContentChanges()));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        session.update(workspace -> workspace.close(params.getTextDocument().getUri()));
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        session.update(Workspace::checkDisk);
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> Either.forLeft(session.dialect()
                        .completions(Completions.at(
                                workspace,
                                document,
                                params.getPosition(),
                                session.abilities().takesSnippets()))));
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> Hovers.at(
                                workspace,
                                document,
                                params.getPosition(),
                                session.abilities().wantsMarkdown())
                        .orElse(null));
    }

    @Override
    public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> InlayHints.in(workspace, document, params.getRange()));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> Either.forLeft(Definitions.at(workspace, document, params.getPosition())));
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> References.at(
                        workspace,
                        document,
                        params.getPosition(),
                        params.getContext().isIncludeDeclaration()));
    }

    @Override
    public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(DocumentHighlightParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> References.highlights(workspace, document, params.getPosition()));
    }

    @Override
    public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>> prepareRename(
            PrepareRenameParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> Either3.forFirst(Rename.prepare(workspace, document, params.getPosition())));
    }

    @Override
    public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
        // A file that was missed would be left broken.
        session.update(Workspace::rescan);
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> Rename.to(workspace, document, params.getPosition(), params.getNewName()));
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) ->
                        session.dialect().outline(params.getTextDocument().getUri(), Outline.of(workspace, document)));
    }

    @Override
    public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
        return session.request(params.getTextDocument(), Colours::of);
    }

    @Override
    public CompletableFuture<List<FoldingRange>> foldingRange(FoldingRangeRequestParams params) {
        return session.request(params.getTextDocument(), (workspace, document) -> Folding.of(document));
    }

    @Override
    public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
        return session.request(params.getTextDocument(), (workspace, document) -> Formatting.of(document));
    }

    @Override
    public CompletableFuture<List<? extends TextEdit>> rangeFormatting(DocumentRangeFormattingParams params) {
        return session.request(
                params.getTextDocument(), (workspace, document) -> Formatting.of(document, params.getRange()));
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        return session.request(
                params.getTextDocument(),
                (workspace, document) -> session.dialect().fixes(QuickFixes.in(workspace, document, params)));
    }
}
