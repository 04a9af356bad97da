package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.junit.jupiter.api.Test;

/** What the protocol asks of a server whose client declares little, or sends what it should not. */
class ProtocolIT {
    private static final String URI = "untitled:a.wqe";
    private static final String TEXT = "layout A { w: u8 { [3:0] a  [2] b } }\nlayout B { x: ¦A }";

    private static void assertRefused(CompletableFuture<?> answer, ResponseErrorCode code) {
        assertThatThrownBy(() -> Editor.await(answer))
                .isInstanceOfSatisfying(
                        ResponseErrorException.class,
                        refusal ->
                                assertThat(refusal.getResponseError().getCode()).isEqualTo(code.getValue()));
    }

    private static List<Either<Command, CodeAction>> fixes(Editor editor, Buffer buffer) {
        List<Diagnostic> diagnostics = buffer.diagnostics();
        return Editor.await(editor.documents()
                .codeAction(new CodeActionParams(
                        buffer.id(), diagnostics.getFirst().getRange(), new CodeActionContext(diagnostics))));
    }

    @Test
    @SuppressWarnings("deprecation") // The flat form of symbols.
    void aClientThatDeclaresNothingGetsTheFirstFormsAndOneLifeCycle() throws Exception {
        try (Editor editor = new Editor()) {
            assertRefused(editor.server.shutdown(), ResponseErrorCode.ServerNotInitialized);
            ServerCapabilities server =
                    editor.initialize("{'capabilities': {}}").getCapabilities();
            assertThat(server.getRenameProvider().getLeft()).isTrue();
            assertThat(server.getCodeActionProvider().getLeft()).isTrue();

            Buffer buffer = new Buffer(editor, URI, TEXT);
            assertThat(buffer.diagnostics())
                    .singleElement()
                    .extracting(Diagnostic::getRelatedInformation)
                    .isNull();
            assertThat(fixes(editor, buffer)).isEmpty();
            assertThat(Editor.await(editor.documents().documentSymbol(new DocumentSymbolParams(buffer.id()))))
                    .map(Either::getLeft)
                    .extracting(
                            SymbolInformation::getName, SymbolInformation::getKind, SymbolInformation::getContainerName)
                    .startsWith(tuple("A", SymbolKind.Class, null), tuple("w", SymbolKind.Field, "A"));
            assertThat(Editor.await(editor.documents().completion(new CompletionParams(buffer.id(), buffer.cursor())))
                            .getLeft())
                    .extracting(CompletionItem::getLabel, CompletionItem::getKind)
                    .contains(tuple("A", CompletionItemKind.Class));

            assertRefused(editor.server.unknown(Map.of()), ResponseErrorCode.MethodNotFound);
            assertRefused(
                    editor.documents().codeLens(new CodeLensParams(buffer.id())), ResponseErrorCode.MethodNotFound);
            assertRefused(editor.server.initialize(new InitializeParams()), ResponseErrorCode.InvalidRequest);
            Editor.await(editor.server.shutdown());
            assertRefused(editor.server.shutdown(), ResponseErrorCode.InvalidRequest);
            assertThat(editor.log()).isEmpty();
        }
    }

    @Test
    void withoutLiteralsAFixIsACommandThatAppliesItsEdit() throws Exception {
        try (Editor editor = new Editor()) {
            ServerCapabilities server = editor.initialize("{'capabilities': {'workspace': {'applyEdit': true}}}")
                    .getCapabilities();
            Command fix =
                    fixes(editor, new Buffer(editor, URI, TEXT)).getFirst().getLeft();
            assertThat(server.getExecuteCommandProvider().getCommands()).containsExactly(fix.getCommand());
            Editor.await(
                    editor.workspace().executeCommand(new ExecuteCommandParams(fix.getCommand(), fix.getArguments())));
            assertThat(editor.edits.getFirst().getChanges().get(URI))
                    .singleElement()
                    .extracting(TextEdit::getNewText)
                    .isEqualTo("4");
        }
    }
}
