package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NavigationIT extends SharedServer {
    private static final String BASE = """
            device base {
              layout Sge { addr: le64  key: le32 }
              layout Wqe { sge: Sge }
              layout Other { addr: le64 }
            }
            """;
    private static final String NEXT = """
            import "base.wqe"
            device next extends base {
              layout Sge { key: le32  addr: le64 }
              layout Pair { first: Sge }
            }
            """;

    private static List<? extends Location> definitions(Buffer buffer) {
        return await(documents().definition(new DefinitionParams(buffer.id(), buffer.cursor())))
                .getLeft();
    }

    private static List<? extends Location> references(Buffer buffer, boolean withDeclarations) {
        return await(documents()
                .references(new ReferenceParams(buffer.id(), buffer.cursor(), new ReferenceContext(withDeclarations))));
    }

    private static Map<String, List<TextEdit>> rename(Buffer buffer, String name) {
        return await(documents().rename(new RenameParams(buffer.id(), buffer.cursor(), name)))
                .getChanges();
    }

    private static String place(Location location) {
        return location.getUri().replaceFirst(".*/", "") + ":"
                + (location.getRange().getStart().getLine() + 1);
    }

    @Test
    void definitionCrossesFilesAndFollowsGenerations() throws IOException {
        save("base.wqe", BASE);
        assertThat(definitions(open(NEXT.replace("extends base", "extends ba¦se"))))
                .extracting(NavigationIT::place)
                .containsExactly("base.wqe:1");
        assertThat(definitions(open(NEXT.replace("first: Sge", "first: Sge¦"))))
                .extracting(NavigationIT::place)
                .containsExactly("main.wqe:3");
        assertThat(definitions(open(NEXT.replace("layout Sge", "layout ¦Sge"))))
                .extracting(NavigationIT::place)
                .containsExactly("base.wqe:2");
        assertThat(definitions(open(NEXT.replace("base.wqe", "ba¦se.wqe"))))
                .extracting(NavigationIT::place)
                .containsExactly("base.wqe:1");
    }

    @Test
    void aBuiltInNameIsDefinedInARealFile() throws IOException {
        Location location = definitions(open(Fixtures.queues("-> general_err", "-> gene¦ral_err")))
                .getFirst();
        List<String> lines = Files.readAllLines(Path.of(URI.create(location.getUri())));
        assertThat(lines.get(location.getRange().getStart().getLine())).contains("general_err");
    }

    @Test
    void referencesReachClosedFiles() throws IOException {
        save("next.wqe", NEXT);
        Buffer base = open("base.wqe", BASE.replace("layout Sge", "layout S¦ge"));
        assertThat(references(base, false)).extracting(NavigationIT::place).containsExactly("base.wqe:3", "next.wqe:4");
        assertThat(references(base, true))
                .extracting(NavigationIT::place)
                .containsExactly("base.wqe:2", "base.wqe:3", "next.wqe:3", "next.wqe:4");
        List<? extends DocumentHighlight> highlights =
                await(documents().documentHighlight(new DocumentHighlightParams(base.id(), base.cursor())));
        assertThat(highlights)
                .extracting(DocumentHighlight::getKind)
                .containsExactly(DocumentHighlightKind.Write, DocumentHighlightKind.Read);
    }

    @Test
    void renamesALayoutInEveryGeneration() throws IOException {
        // No watcher has reported this file.
        Files.writeString(folder.resolve("next.wqe"), NEXT);
        Buffer base = open("base.wqe", BASE.replace("sge: Sge", "sge: S¦ge"));
        assertThat(await(documents().prepareRename(new PrepareRenameParams(base.id(), base.cursor())))
                        .getFirst())
                .satisfies(range -> assertThat(base.text(range)).isEqualTo("Sge"));
        Map<String, List<TextEdit>> changes = rename(base, "Segment");
        assertThat(Buffer.apply(BASE, changes.get(base.uri))).isEqualTo(BASE.replace("Sge", "Segment"));
        assertThat(Buffer.apply(NEXT, changes.get(uri("next.wqe")))).isEqualTo(NEXT.replace("Sge", "Segment"));
    }

    @Test
    void renamesAFieldInEveryGenerationButNotItsNamesakes() throws IOException {
        String base = save("base.wqe", BASE);
        Buffer next = open(NEXT.replace("addr", "ad¦dr"));
        Map<String, List<TextEdit>> changes = rename(next, "size");
        assertThat(Buffer.apply(BASE, changes.get(base))).isEqualTo(BASE.replaceFirst("addr", "size"));
        assertThat(Buffer.apply(NEXT, changes.get(next.uri))).isEqualTo(NEXT.replace("addr", "size"));
    }

    @Test
    void renamesAFieldWhereQueuesWriteIt() {
        Buffer buffer = open(Fixtures.queues("[16] signaled", "[16] sig¦naled"));
        assertThat(Buffer.apply(buffer.text(), rename(buffer, "notify").get(buffer.uri)))
                .isEqualTo(
                        Fixtures.QUEUES.replace("[16] signaled", "[16] notify").replace("signaled = ", "notify = "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            layout Sge   | layout ¦Sge   | 9lives   | not a name
            layout Sge   | layout ¦Sge   | a b      | not a name
            layout Sge   | layout ¦Sge   | Header   | would cause an error
            [16] signal  | [16] ¦signal  | index    | 'index'
            const SLOT   | const ¦SLOT   | true     | 'true'
            const SLOT   | const ¦SLOT   | depth    | 'depth'
            gives Wc     | gives ¦Wc     | Result   | belongs to a library
            device acme  | ¦device acme  | Anything | no declared name
            """)
    void refusesARenameThatWouldBreakSomething(String part, String marked, String name, String reason) {
        Buffer buffer = open(Fixtures.queues(part, marked));
        assertThatThrownBy(() -> rename(buffer, name))
                .isInstanceOf(ResponseErrorException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesToMakeOneLayoutReplaceAnother() throws IOException {
        save("base.wqe", BASE);
        Buffer next = open(NEXT.replace("Pair", "¦Pair"));
        assertThatThrownBy(() -> rename(next, "Other")).hasMessageContaining("'Other' is taken");
    }

    @Test
    void refusesANameThatIsABuiltInType() {
        Buffer buffer = open("layout ¦Key { value: le32 }\nlayout Wqe { key: Key }");
        assertThatThrownBy(() -> rename(buffer, "be32")).hasMessageContaining("'be32'");
    }

    @Test
    void refusesWhileAUseMayHideInBrokenText() throws IOException {
        save("next.wqe", NEXT.replace("first: Sge", "first Sge ?"));
        Buffer base = open("base.wqe", BASE.replace("layout Sge", "layout S¦ge"));
        assertThatThrownBy(() -> rename(base, "Segment")).hasMessageContaining("syntax error at next.wqe:4");
    }

    @Test
    void findsSymbolsInTheWholeWorkspace() throws IOException {
        save("base.wqe", BASE);
        save("next.wqe", NEXT);
        assertThat(symbols("PR"))
                .extracting(WorkspaceSymbol::getName, WorkspaceSymbol::getContainerName, WorkspaceSymbol::getKind)
                .containsExactly(tuple("Pair", "next", SymbolKind.Struct));
        assertThat(symbols("sge"))
                .extracting(symbol -> place(symbol.getLocation().getLeft()))
                .containsExactly("base.wqe:2", "next.wqe:3", "base.wqe:3");
    }
}
