package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share one server process. Each has a workspace folder of its own, and must leave nothing in the log. */
abstract class SharedServer {
    static final Editor EDITOR = start();

    @TempDir
    Path folder;

    private final List<Buffer> buffers = new ArrayList<>();
    private int logBefore;

    private static Editor start() {
        try {
            // The process ends with this one, which closes its input.
            Editor editor = new Editor();
            editor.initialize("""
                    {'capabilities': {'textDocument': {
                      'hover': {'contentFormat': ['markdown', 'plaintext']},
                      'publishDiagnostics': {'relatedInformation': true},
                      'rename': {'prepareSupport': true},
                      'documentSymbol': {'hierarchicalDocumentSymbolSupport': true, 'symbolKind': {'valueSet': [22, 23]}},
                      'codeAction': {'isPreferredSupport': true,
                        'codeActionLiteralSupport': {'codeActionKind': {'valueSet': ['quickfix']}}},
                      'completion': {'completionItem': {'snippetSupport': true}, 'completionItemKind': {'valueSet': [20]}}},
                     'workspace': {'symbol': {'symbolKind': {'valueSet': [22, 23]}}}}}""");
            return editor;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @BeforeEach
    void addFolder() {
        logBefore = EDITOR.log().length();
        changeFolders(List.of(new WorkspaceFolder(uri(""), "test")), List.of());
    }

    @AfterEach
    void closeAll() {
        buffers.forEach(Buffer::close);
        changeFolders(List.of(), List.of(new WorkspaceFolder(uri(""), "test")));
        assertThat(symbols("")).isEmpty();
        assertThat(EDITOR.log().substring(logBefore)).isEmpty();
    }

    static void changeFolders(List<WorkspaceFolder> added, List<WorkspaceFolder> removed) {
        EDITOR.workspace()
                .didChangeWorkspaceFolders(
                        new DidChangeWorkspaceFoldersParams(new WorkspaceFoldersChangeEvent(added, removed)));
    }

    static List<? extends WorkspaceSymbol> symbols(String query) {
        var answer = await(EDITOR.workspace().symbol(new WorkspaceSymbolParams(query)));
        // An empty list does not tell which of the two forms it has.
        return answer.isRight()
                ? answer.getRight()
                : answer.getLeft().stream()
                        .map(symbol -> new WorkspaceSymbol(
                                symbol.getName(),
                                symbol.getKind(),
                                Either.forLeft(symbol.getLocation()),
                                symbol.getContainerName()))
                        .toList();
    }

    static <T> T await(CompletableFuture<T> answer) {
        return Editor.await(answer);
    }

    static TextDocumentService documents() {
        return EDITOR.documents();
    }

    String uri(String name) {
        return folder.resolve(name).toUri().toString();
    }

    Buffer open(String text) {
        return open("main.wqe", text);
    }

    Buffer open(String name, String text) {
        return openUri(uri(name), text);
    }

    Buffer openUri(String uri, String text) {
        buffers.add(new Buffer(EDITOR, uri, text));
        return buffers.getLast();
    }

    /** Writes a file and tells the server, as a watcher would. */
    String save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
        watched(name, FileChangeType.Changed);
        return uri(name);
    }

    void watched(String name, FileChangeType type) {
        EDITOR.workspace()
                .didChangeWatchedFiles(new DidChangeWatchedFilesParams(List.of(new FileEvent(uri(name), type))));
    }

    static List<Path> examples() throws IOException {
        // No walk, which would meet the files that another module's build is deleting.
        try (Stream<Path> folders = Files.list(Editor.ROOT.resolve("examples/devices"))) {
            return folders.map(folder -> folder.resolve(folder.getFileName() + ".wqe"))
                    .filter(Files::exists)
                    .sorted()
                    .toList();
        }
    }
}
