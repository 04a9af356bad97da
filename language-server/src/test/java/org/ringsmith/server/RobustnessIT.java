package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RobustnessIT extends SharedServer {
    private static final int CUTS = Integer.getInteger("ringsmith.cuts", 12);

    /** Cuts off the rest of the file or of a line, as typing does, and asks for everything there. */
    @ParameterizedTest
    @MethodSource("examples")
    void survivesHalfTypedText(Path example) throws IOException {
        String text = Files.readString(example);
        Buffer buffer = open(text);
        Random random = new Random(text.length());
        for (int i = 0; i < CUTS; i++) {
            int cut = random.nextInt(text.length());
            buffer.set(text.substring(0, cut) + "¦" + (i % 2 == 0 ? "" : text.substring(text.indexOf('\n', cut))));
            askEverything(buffer);
        }
        assertThat(buffer.set(text).diagnostics())
                .noneMatch(diagnostic -> diagnostic.getCode().getLeft().equals("syntax"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "¦",
                "}¦}",
                "{{{¦",
                "\"¦",
                "/*¦",
                "\u0007\uD83D\uDE00¦",
                "device a extends a { layout A { a: A¦ } }",
                "layout A { w: le32 { [4:9] a  [99999999:0] ¦b } }",
                "queue Q { entry { x.¦ } }"
            })
    void survivesNonsense(String text) {
        askEverything(open(text));
    }

    @Test
    void refusesAbsurdInput() {
        Buffer buffer = open("a ".repeat(3_000_000));
        askEverything(buffer);
        assertThat(Editor.codes(buffer.diagnostics())).contains("limit");
        askEverything(buffer.set("const A = " + "(".repeat(100_000)));
        assertThat(Editor.codes(buffer.diagnostics())).contains("limit");
    }

    private static void askEverything(Buffer buffer) {
        TextDocumentIdentifier id = buffer.id();
        Position cursor = buffer.cursor();
        await(CompletableFuture.allOf(
                documents().completion(new CompletionParams(id, cursor)),
                documents().hover(new HoverParams(id, cursor)),
                documents().definition(new DefinitionParams(id, cursor)),
                documents().references(new ReferenceParams(id, cursor, new ReferenceContext(true))),
                documents().inlayHint(new InlayHintParams(id, buffer.whole())),
                documents().semanticTokensFull(new SemanticTokensParams(id)),
                documents().foldingRange(new FoldingRangeRequestParams(id)),
                documents().formatting(new DocumentFormattingParams(id, new FormattingOptions(2, true))),
                documents().codeAction(new CodeActionParams(id, buffer.whole(), new CodeActionContext(List.of()))),
                EDITOR.server.queueView(Map.of("textDocument", id, "position", cursor)),
                EDITOR.server.diagram(Map.of("textDocument", id, "position", cursor))));
        await(documents().documentSymbol(new DocumentSymbolParams(id)))
                .forEach(symbol -> checkRanges(buffer, symbol.getRight()));
        buffer.diagnostics().forEach(diagnostic -> buffer.text(diagnostic.getRange()));
    }

    /** VS Code drops the whole outline for one entry that breaks these rules. */
    private static void checkRanges(Buffer buffer, DocumentSymbol symbol) {
        assertThat(symbol.getName()).isNotBlank();
        assertThat(buffer.text(symbol.getRange())).contains(buffer.text(symbol.getSelectionRange()));
        symbol.getChildren().forEach(child -> checkRanges(buffer, child));
    }

    @Test
    void answersAfterCancelledRequests() {
        Buffer buffer = open(Fixtures.QUEUES);
        for (int i = 0; i < 50; i++) {
            buffer.set(Fixtures.QUEUES + "// " + i);
            documents()
                    .semanticTokensFull(new SemanticTokensParams(buffer.id()))
                    .cancel(true);
        }
        assertThat(Editor.codes(buffer.set(Fixtures.OVERLAP).diagnostics())).containsExactly("overlap");
        assertThat(await(documents().foldingRange(new FoldingRangeRequestParams(buffer.id()))))
                .hasSize(3);
    }

    @Test
    void answersNullForAFileThatIsNotThere() {
        TextDocumentIdentifier missing = new TextDocumentIdentifier(uri("missing.wqe"));
        assertThat(await(documents().hover(new HoverParams(missing, new Position(3, 4)))))
                .isNull();
        assertThat(await(documents().documentSymbol(new DocumentSymbolParams(missing))))
                .isNull();
    }

    @Test
    void takesPositionsPastTheEnd() {
        Buffer buffer = open("const A = 1");
        assertThat(await(documents().definition(new DefinitionParams(buffer.id(), new Position(99, 99))))
                        .getLeft())
                .isEmpty();
    }
}
