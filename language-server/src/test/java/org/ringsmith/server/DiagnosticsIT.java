package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosticsIT extends SharedServer {
    private static final String USER = "import \"lib/common.wqe\"\ndevice acme { layout Wqe size 8 { sge: Sge } }\n";

    @Test
    void anOverlapComesAndGoesAsItIsTyped() {
        Buffer buffer = open(Fixtures.OVERLAP.replace("[11:4]", "[15:8]"));
        assertThat(buffer.diagnostics()).isEmpty();

        assertThat(buffer.replace("[15:8]", "[11:4]").diagnostics())
                .singleElement()
                .satisfies(overlap -> {
                    assertThat(overlap.getCode().getLeft()).isEqualTo("overlap");
                    assertThat(overlap.getSeverity()).isEqualTo(DiagnosticSeverity.Error);
                    assertThat(overlap.getRange().getStart().getLine()).isEqualTo(4);
                    Location other = overlap.getRelatedInformation().getFirst().getLocation();
                    assertThat(other.getUri()).isEqualTo(buffer.uri);
                    assertThat(other.getRange().getStart().getLine()).isEqualTo(3);
                });
        assertThat(buffer.replace("[11:4]", "[11:8]").diagnostics()).isEmpty();
    }

    @Test
    void aDeviceWithQueuesIsClean() {
        assertThat(open(Fixtures.QUEUES).diagnostics()).isEmpty();
    }

    @Test
    void anUnsavedEditReachesClosedFilesThatImportIt() throws IOException {
        save("lib/common.wqe", "layout Sge { addr: le64 }");
        String user = save("user.wqe", USER);
        Buffer common = open("lib/common.wqe", "layout Sge { addr: le64  key: le32 }");
        EDITOR.awaitCodes(user, "size-mismatch");

        common.close();
        EDITOR.awaitCodes(user);
    }

    @Test
    void followsFilesThatAreDeletedAndCreated() throws IOException {
        String common = save("lib/common.wqe", "layout Sge size 9 { addr: le64 }");
        Buffer user = open(USER);
        EDITOR.awaitCodes(common, "size-mismatch");

        Files.delete(folder.resolve("lib/common.wqe"));
        watched("lib/common.wqe", FileChangeType.Deleted);
        EDITOR.awaitCodes(common);
        EDITOR.diagnostics(
                user.uri, latest -> Editor.codes(latest.getDiagnostics()).contains("unresolved-import"));

        save("lib/common.wqe", "layout Sge { addr: le64 }");
        EDITOR.awaitCodes(user.uri);
    }

    @Test
    void repeatsTheFindingsOfAFileThatIsBackBeforeItWasMissed() throws IOException {
        String file = save("a.wqe", Fixtures.OVERLAP);
        EDITOR.awaitCodes(file, "overlap");

        EDITOR.forgetDiagnostics(file);
        watched("a.wqe", FileChangeType.Deleted);
        watched("a.wqe", FileChangeType.Created);
        EDITOR.awaitCodes(file, "overlap");
    }

    @Test
    void followsARenamedFolder() throws IOException {
        String before = save("old/a.wqe", Fixtures.OVERLAP);
        EDITOR.awaitCodes(before, "overlap");

        Files.move(folder.resolve("old"), folder.resolve("new"));
        EDITOR.workspace().didRenameFiles(new RenameFilesParams(List.of(new FileRename(uri("old"), uri("new")))));
        EDITOR.awaitCodes(uri("new/a.wqe"), "overlap");
        EDITOR.awaitCodes(before);
    }

    @Test
    void noticesChangesOnDiskWhenTheClientWatchesNothing() throws IOException {
        save("lib/common.wqe", "layout Sge { addr: le64 }");
        Buffer user = open(USER);
        assertThat(user.diagnostics()).isEmpty();

        Files.writeString(folder.resolve("lib/common.wqe"), "layout Sge { addr: le64  key: le32 }");
        documents().didSave(new DidSaveTextDocumentParams(user.id()));
        EDITOR.awaitCodes(user.uri, "size-mismatch");
    }

    @Test
    void leavesBuildOutputAndHiddenFoldersAlone() throws IOException {
        for (String name : List.of("target/a.wqe", "x/node_modules/a.wqe", ".git/a.wqe", "a.txt", "z.wqe")) {
            save(name, Fixtures.OVERLAP);
        }
        changeFolders(List.of(new WorkspaceFolder(uri(""), "again")), List.of());
        EDITOR.awaitCodes(uri("z.wqe"), "overlap");
        assertThat(symbols("acme"))
                .extracting(symbol -> symbol.getLocation().getLeft().getUri())
                .containsExactly(uri("z.wqe"));
        assertThat(EDITOR.urisWithDiagnostics())
                .filteredOn(uri -> uri.startsWith(uri("")))
                .containsExactly(uri("z.wqe"));
    }

    @Test
    void clearsAFolderThatLeavesTheWorkspace() throws IOException {
        String file = save("a.wqe", Fixtures.OVERLAP);
        EDITOR.awaitCodes(file, "overlap");
        changeFolders(List.of(), List.of(new WorkspaceFolder(uri(""), "test")));
        EDITOR.awaitCodes(file);
    }

    @Test
    void unrelatedFilesMayDeclareTheSameDevice() {
        Buffer first = open("v1.wqe", "device acme { layout A { a: u8 } }");
        Buffer second = open("v2.wqe", "device acme { layout A { a: le16 } }");
        assertThat(second.diagnostics()).isEmpty();
        assertThat(first.diagnostics()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file://DIRmy%20dir/a%2Bb%5B1%5D.wqe",
                "file:DIRmy dir/a+b[1].wqe",
                "file://localhostDIRmy%20dir/./%61+b%5b1%5d.wqe"
            })
    void everySpellingOfAUriIsOneFile(String spelling) throws IOException {
        save("my dir/a+b[1].wqe", "layout Sge { addr: le64 }");
        String user = save("user.wqe", USER.replace("lib/common.wqe", "my dir/a+b[1].wqe"));
        Buffer buffer = openUri(spelling.replace("DIR", folder.toUri().getRawPath()), "layout Sge { addr: le32 }");
        assertThat(buffer.diagnostics()).isEmpty();
        EDITOR.awaitCodes(user, "size-mismatch");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "untitled:Untitled-1",
                "file://DIRgr%C3%BC%C3%9Fe.wqe",
                "file://DIR描述 100%.wqe",
                "git:/a.wqe?%7B%7D"
            })
    void checksDocumentsWithOddNamesOrNoFile(String spelling) {
        Buffer buffer = openUri(spelling.replace("DIR", folder.toUri().getRawPath()), Fixtures.OVERLAP);
        assertThat(buffer.diagnostics())
                .singleElement()
                .satisfies(overlap -> assertThat(overlap.getRelatedInformation()
                                .getFirst()
                                .getLocation()
                                .getUri())
                        .isEqualTo(buffer.uri));
        buffer.close();
        EDITOR.awaitCodes(buffer.uri);
    }

    @Test
    void diagnosticsMoveToTheClientsSpelling() throws IOException {
        String closed = save("a.wqe", Fixtures.OVERLAP);
        EDITOR.awaitCodes(closed, "overlap");
        assertThat(openUri(uri("") + "%61.wqe", Fixtures.OVERLAP).diagnostics()).hasSize(1);
        EDITOR.awaitCodes(closed);
    }

    @Test
    void positionsCountUtf16UnitsAndNoByteOrderMark() throws IOException {
        String text = "/* \uD83D\uDE00 */ layout A { a: Missing }\r\nlayout B { b: Absent }\r\n";
        Buffer buffer = open(text);
        List<Range> expected = List.of(buffer.range("Missing"), buffer.range("Absent"));
        assertThat(buffer.diagnostics()).extracting(Diagnostic::getRange).isEqualTo(expected);
        assertThat(EDITOR.awaitCodes(save("saved.wqe", "\uFEFF" + text), "unresolved-name", "unresolved-name"))
                .extracting(Diagnostic::getRange)
                .isEqualTo(expected);
    }

    @Test
    void aFileThatIsNotTextGetsADiagnostic() throws IOException {
        Files.write(folder.resolve("binary.wqe"), new byte[] {0, (byte) 0xff, (byte) 0xc0, 0, 1});
        watched("binary.wqe", FileChangeType.Created);
        assertThat(EDITOR.diagnostics(uri("binary.wqe"), latest -> true)).isNotEmpty();
    }
}
