package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;

/** The features that decorate or rearrange one file. */
class ViewsIT extends SharedServer {
    private static List<String> outline(List<DocumentSymbol> symbols, String indent) {
        return symbols.stream()
                .flatMap(symbol -> Stream.concat(
                        Stream.of(indent + symbol.getName() + " " + symbol.getKind() + " "
                                + Objects.toString(symbol.getDetail(), "-")),
                        outline(symbol.getChildren(), indent + "  ").stream()))
                .toList();
    }

    @Test
    void theOutlineNestsAndGivesPlaces() {
        Buffer buffer =
                open("device acme {\n  enum Op { READ = 3 }\n  layout Wqe { key: le32  hdr: be16 { [7:4] op } }\n}");
        List<DocumentSymbol> roots = await(documents().documentSymbol(new DocumentSymbolParams(buffer.id()))).stream()
                .map(Either::getRight)
                .toList();
        assertThat(outline(roots, ""))
                .containsExactly(
                        "acme Module -",
                        "  Op Enum -",
                        "    READ EnumMember 3",
                        "  Wqe Struct 6 bytes",
                        "    key Field le32 at 0x00",
                        "    hdr Field 2 bytes at 0x04",
                        "      op Field [7:4] of be16 at 0x04");
        assertThat(roots.getFirst().getRange()).isEqualTo(buffer.whole());
        assertThat(roots.getFirst().getSelectionRange()).isEqualTo(buffer.range("acme"));
    }

    private static String withHints(Buffer buffer, Range range) {
        return Buffer.apply(
                buffer.text(),
                await(documents().inlayHint(new InlayHintParams(buffer.id(), range))).stream()
                        .map(hint -> new TextEdit(
                                new Range(hint.getPosition(), hint.getPosition()),
                                "«" + hint.getLabel().getLeft() + "»"))
                        .toList());
    }

    @Test
    void inlayHintsGiveOffsetsSizesAndValues() {
        String hinted = """
                enum Op { READ = 4  WRITE«= 5» }
                layout Sge size 12 { «0x00»addr: le64  «0x08»key: le32 }
                device acme {
                  layout Wqe«size 36» {
                    «0x00»hdr: le32 {
                      [11:0] index«12 bits»
                      [12]   fence
                    }
                    «0x04»reserved 4
                    «0x08»union { «0x08»imm: be32  «0x08»group { «0x08»low: le16  «0x0a»high: le16 }«4 bytes» }«4 bytes»
                    «0x0c»sge: Sge[2]«24 bytes»
                  }
                }
                device next extends acme { layout Sge size 8 { «0x00»addr: le64 } }
                """;
        Buffer buffer = open(hinted.replaceAll("«.*?»", ""));
        assertThat(withHints(buffer, buffer.whole())).isEqualTo(hinted);
        assertThat(withHints(buffer, buffer.range("reserved 4")))
                .containsOnlyOnce("«")
                .contains("«0x04»reserved");
    }

    @Test
    void semanticTokensTellKeywordsFromNames() {
        Buffer buffer = open("""
                /* two
                lines */ enum Op { READ = 1 }
                layout Wqe size 4 { size: le32 as Op }
                layout ? "open""");
        List<Integer> data = await(documents().semanticTokensFull(new SemanticTokensParams(buffer.id())))
                .getData();
        List<String> types = org.ringsmith.server.feature.Colours.legend().getTokenTypes();
        List<String> tokens = new ArrayList<>();
        int line = 0;
        int column = 0;
        for (int i = 0; i < data.size(); i += 5) {
            line += data.get(i);
            column = (data.get(i) == 0 ? column : 0) + data.get(i + 1);
            Range range = new Range(new Position(line, column), new Position(line, column + data.get(i + 2)));
            tokens.add(buffer.text(range) + "=" + types.get(data.get(i + 3)));
        }
        assertThat(tokens)
                .startsWith(
                        "/* two=comment",
                        "lines */=comment",
                        "enum=keyword",
                        "Op=enum",
                        "READ=enumMember",
                        "1=number",
                        "layout=keyword",
                        "Wqe=struct",
                        "size=keyword",
                        "4=number",
                        "size=property",
                        "le32=type",
                        "as=keyword",
                        "Op=enum");
    }

    @Test
    void foldsBlocksAndComments() {
        Buffer buffer = open("// One.\n// Two.\n" + Fixtures.OVERLAP + "enum E { A }\n");
        assertThat(await(documents().foldingRange(new FoldingRangeRequestParams(buffer.id()))))
                .extracting(FoldingRange::getStartLine, FoldingRange::getEndLine, FoldingRange::getKind)
                .containsExactly(tuple(0, 1, "comment"), tuple(2, 8, null), tuple(3, 7, null), tuple(4, 6, null));
    }

    private static List<? extends TextEdit> format(Buffer buffer) {
        return await(documents().formatting(new DocumentFormattingParams(buffer.id(), new FormattingOptions(4, true))));
    }

    @Test
    void formattingChangesOnlyWhiteSpace() {
        Buffer buffer = open("enum E{\r\nA=1\r\n\tLONGER =2 // Kept.\r\n}");
        List<? extends TextEdit> edits = format(buffer);
        assertThat(edits)
                .allSatisfy(edit -> assertThat(buffer.text(edit.getRange()) + edit.getNewText())
                        .isBlank());
        buffer.set(Buffer.apply(buffer.text(), edits));
        assertThat(buffer.text())
                .isEqualTo("enum E {\r\n  A      = 1\r\n  LONGER = 2" + " ".repeat(37) + "// Kept.\r\n}\r\n");
        assertThat(format(buffer)).isEmpty();
    }

    @Test
    void formatsASelection() {
        Buffer buffer = open("const A=1\n\nconst B=2\n\nconst C=3\n");
        var params =
                new DocumentRangeFormattingParams(buffer.id(), new FormattingOptions(2, true), buffer.range("B=2\n"));
        assertThat(Buffer.apply(buffer.text(), await(documents().rangeFormatting(params))))
                .isEqualTo("const A=1\n\nconst B = 2\n\nconst C=3\n");
    }

    @Test
    void doesNotFormatBrokenText() {
        assertThat(format(open("enum E{A=}"))).isEmpty();
    }
}
