package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;

class QuickFixesIT extends SharedServer {
    private static List<CodeAction> actions(Buffer buffer, Range range) {
        return await(documents().codeAction(new CodeActionParams(buffer.id(), range, new CodeActionContext(List.of()))))
                .stream()
                .map(Either::getRight)
                .toList();
    }

    /** Applies the fix with this word in its title, which must leave the text clean. */
    private String fixed(String text, String titleWord) {
        Buffer buffer = open(text);
        List<CodeAction> actions =
                actions(buffer, buffer.diagnostics().getFirst().getRange());
        assertThat(actions).extracting(CodeAction::getTitle).anyMatch(title -> title.contains(titleWord));
        CodeAction action = actions.stream()
                .filter(each -> each.getTitle().contains(titleWord))
                .findFirst()
                .orElseThrow();
        assertThat(action.getKind()).isEqualTo("quickfix");
        assertThat(action.getDiagnostics()).containsExactly(buffer.diagnostics().getFirst());
        buffer.set(Buffer.apply(buffer.text(), action.getEdit().getChanges().get(buffer.uri)));
        assertThat(buffer.diagnostics()).isEmpty();
        return buffer.text();
    }

    @Test
    void movesAFieldToFreeBits() {
        assertThat(fixed(Fixtures.OVERLAP, "[15:8]")).contains("[15:8] index");
    }

    @Test
    void wrapsAnOverlapInAUnion() {
        assertThat(fixed(Fixtures.OVERLAP, "union")).containsSubsequence("union {", "opcode", "index", "}");
    }

    @Test
    void offersTheFixesOfAClashOnBothLines() {
        Buffer buffer = open(Fixtures.OVERLAP);
        assertThat(actions(buffer, buffer.range("opcode")))
                .isNotEmpty()
                .isEqualTo(actions(buffer, buffer.range("index")));
    }

    @Test
    void movesNoMemberPastTheSize() {
        Buffer full = open("layout A size 8 { a: le64  b: le32 @ 4 }");
        assertThat(actions(full, full.whole()))
                .extracting(CodeAction::getTitle)
                .singleElement()
                .asString()
                .contains("union");
        assertThat(fixed("layout A size 12 { a: le32  c: le32 @ 8  b: le32 @ 8 }", "free bytes"))
                .contains("b: le32 @ 4");
    }

    @Test
    void fixesTheSize() {
        assertThat(fixed("layout A size 8 { a: le64  b: le32 }", "12")).contains("size 12");
    }

    @Test
    void addsMissingRows() {
        assertThat(fixed("enum E { A  B  C }\nmap M(e: E) -> u8 {\n  A -> 1\n}\n", "row"))
                .containsSubsequence("A", "B ->", "C ->");
    }

    @Test
    void offersNothingOnOtherLinesOrForOtherKinds() {
        Buffer buffer = open(Fixtures.OVERLAP);
        assertThat(actions(buffer, buffer.range("acme"))).isEmpty();
        CodeActionContext imports = new CodeActionContext(List.of(), List.of(CodeActionKind.SourceOrganizeImports));
        assertThat(await(documents().codeAction(new CodeActionParams(buffer.id(), buffer.whole(), imports))))
                .isEmpty();
    }
}
