package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts a server of its own. */
class LifeCycleIT {
    @TempDir
    Path folder;

    private static int exitStatus(Editor editor) throws InterruptedException {
        assertThat(editor.process.waitFor(Editor.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        return editor.process.exitValue();
    }

    @Test
    void servesAPlainClientWithOneFileAndNoFolder() throws Exception {
        Files.writeString(folder.resolve("common.wqe"), "layout Sge { addr: le64 }");
        Files.writeString(folder.resolve("unrelated.wqe"), Fixtures.OVERLAP);
        try (Editor editor = new Editor()) {
            assertThatThrownBy(() -> Editor.await(editor.server.devices(Map.of())))
                    .hasMessageContaining("initialize");
            assertThat(editor.initialize("{'capabilities': {}}").getServerInfo().getName())
                    .isEqualTo("Ringsmith");
            Buffer buffer = new Buffer(
                    editor,
                    folder.resolve("a.wqe").toUri().toString(),
                    "import \"common.wqe\"\n/// <b>\nlayout A { s: Sge  w: u8 { [3:0] a¦  } }"
                            .replace("[3:0] a¦", "[3:0] ¦a"));
            assertThat(buffer.diagnostics()).isEmpty();
            MarkupContent hover = Editor.await(editor.documents().hover(new HoverParams(buffer.id(), buffer.cursor())))
                    .getContents()
                    .getRight();
            assertThat(hover.getKind()).isEqualTo("plaintext");
            assertThat(hover.getValue()).contains("offset  0x08", "....####").doesNotContain("```");
            buffer.set("layout A { w: u8 {\n¦\n} }");
            assertThat(Editor.await(editor.documents().completion(new CompletionParams(buffer.id(), buffer.cursor())))
                            .getLeft())
                    .first()
                    .satisfies(item -> assertThat(item.getTextEdit().getLeft().getNewText())
                            .isEqualTo("[0]"));
            assertThat(editor.urisWithDiagnostics()).containsExactly(buffer.uri);
            assertThat(editor.registrations).isEmpty();

            Editor.await(editor.server.shutdown());
            editor.server.exit();
            assertThat(exitStatus(editor)).isZero();
            assertThat(editor.log()).isEmpty();
        }
    }

    @Test
    void checksItsFolderAtTheStartAndLeavesWhenItsInputCloses() throws Exception {
        Files.createDirectories(folder.resolve(".deps"));
        Files.writeString(folder.resolve(".deps/common.wqe"), "layout Sge { addr: le64 }");
        Path file = Files.writeString(folder.resolve("a.wqe"), "import \"common.wqe\"\nlayout A size 4 { s: Sge }");
        try (Editor editor = new Editor()) {
            editor.initialize("""
                    {'rootUri': '%s', 'initializationOptions': {'importPath': ['.deps']},
                     'capabilities': {'workspace': {'didChangeWatchedFiles': {'dynamicRegistration': true}}}}""".formatted(folder.toUri()));
            editor.awaitCodes(file.toUri().toString(), "size-mismatch");
            Editor.await(editor.workspace().symbol(new WorkspaceSymbolParams("")));
            assertThat(editor.registrations)
                    .extracting(Registration::getMethod)
                    .containsExactly("workspace/didChangeWatchedFiles");

            editor.process.getOutputStream().close();
            assertThat(exitStatus(editor)).isZero();
        }
    }

    @Test
    void exitWithoutShutdownIsAFailure() throws Exception {
        try (Editor editor = new Editor()) {
            editor.server.exit();
            assertThat(exitStatus(editor)).isOne();
        }
    }
}
