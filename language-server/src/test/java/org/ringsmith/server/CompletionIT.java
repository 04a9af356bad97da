package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionIT extends SharedServer {
    private static List<CompletionItem> items(Buffer buffer) {
        return await(documents().completion(new CompletionParams(buffer.id(), buffer.cursor())))
                .getLeft();
    }

    private List<String> labels(String text) {
        return items(open(text)).stream()
                .sorted(Comparator.comparing(CompletionItem::getSortText))
                .map(CompletionItem::getLabel)
                .toList();
    }

    private List<String> inQueues(String part, String typed) {
        return labels(Fixtures.queues(part, typed));
    }

    private static String word(String lines) {
        return "const TOP = 31\nlayout A {\n  w: le32 {\n" + lines + "\n  }\n}\n";
    }

    @Test
    void offersTheNextFreeBitsFirst() {
        assertThat(labels(word("[7:4] a\n¦\n[TOP:16] b")))
                .startsWith("[8]", "[9:8]", "[11:8]", "[15:8]", "[3:0]", "union");
        assertThat(labels(word("[7:0] a\n[¦\n[TOP:10] b"))).startsWith("[8]", "[9:8]", "TOP");
        assertThat(labels(word("¦"))).startsWith("[0]").contains("[31:0]");
        assertThat(labels("layout A { w: u8 { [3:0] a  [¦ } }")).startsWith("[4]", "[5:4]", "[7:4]");
        assertThat(labels("layout A {\n  w: u8 {\n    [3:0] a\n    [¦")).startsWith("[4]");
    }

    @Test
    void followsFieldsThatAreListedFromTheTop() {
        assertThat(labels(word("[31:24] a\n[23:8] b\n¦"))).startsWith("[7]", "[7:6]", "[7:4]", "[7:0]");
    }

    @Test
    void freeBitsReplaceTheBracketsThatWereTyped() {
        Buffer buffer = open(word("[7:0] a\n[¦]"));
        assertThat(Buffer.apply(
                        buffer.text(),
                        List.of(items(buffer).getFirst().getTextEdit().getLeft())))
                .isEqualTo(word("[7:0] a\n[8] ${1:name}"));
    }

    @Test
    void offersTypesAndOffsetsInLayouts() {
        String others = "enum E { X }\nlayout Sge { a: le64 }\n";
        assertThat(labels(others + "layout A {\n  f: ¦\n  g: u8\n}"))
                .contains("le32", "be64", "Sge")
                .doesNotContain("A", "E");
        assertThat(labels(others + "layout A {\n  f: S¦\n}")).contains("Sge");
        assertThat(labels(others + "layout A { w: u8 { [1:0] f: ¦ } }"))
                .contains("E", "WcStatus")
                .doesNotContain("Sge", "le32");
        assertThat(labels(others + "layout A {\n  s: Sge\n  f: u8 @ ¦\n}")).startsWith("0x08");
        assertThat(labels(others + "layout A {\n  t: u8 as E\n  union by t {\n    ¦\n  }\n}"))
                .containsExactly("X", "else", "_", "allow");
    }

    @Test
    void offersSinceWhereAMarkCanStand() {
        assertThat(labels(word("[7:0] a ¦"))).contains("since");
        assertThat(labels("layout A {\n  f: u8[2] ¦\n}")).contains("since");
        assertThat(labels("context C key k {\n  k: u8 = 1 ¦\n}")).startsWith("since");
        assertThat(labels("requests R {\n  k(a: u8, b: u8[] ¦)\n}")).containsExactly("since");
        assertThat(labels("context C key k {\n  k: u8 since 2 ¦\n}")).doesNotContain("since");
        assertThat(labels("map M(a: u8 ¦) -> u8 { _ -> 1 }")).doesNotContain("since");
    }

    @Test
    void offersKeywordsByPlace() {
        assertThat(labels("¦")).contains("device", "import", "layout").doesNotContain("queue");
        assertThat(labels("device a {\n  lay¦\n}"))
                .contains("layout", "queue", "amend")
                .doesNotContain("device");
        assertThat(labels("device a {}\ndevice b ¦")).containsExactly("extends");
        assertThat(labels("device a {}\ndevice b extends ¦")).containsExactly("a");
    }

    @Test
    void seesImportsAndAncestorsButNoOtherDevice() throws IOException {
        save(
                "base.wqe",
                "layout Shared { a: u8 }\ndevice base { layout Old { a: u8 } }\ndevice other { layout Alien { a: u8 } }");
        assertThat(labels("import \"base.wqe\"\ndevice next extends base {\n  layout A {\n    f: ¦\n  }\n}"))
                .contains("Shared", "Old")
                .doesNotContain("Alien");
        assertThat(labels("import \"¦\"")).containsExactly("base.wqe");
    }

    @Test
    void offersTheValuesOfTables() {
        assertThat(inQueues("rdma_read  -> READ", "¦"))
                .contains("rdma_read", "atomics", "else")
                .doesNotContain("READ");
        assertThat(inQueues("rdma_read  -> READ", "rdma_read -> ¦")).containsExactly("WRITE", "READ", "invalid");
        assertThat(inQueues("\"no error\" -> success", "\"no error\" -> ¦")).startsWith("success", "loc_len_err");
    }

    @Test
    void offersTheFieldsThatAWriteHasYetToSet() {
        assertThat(inQueues("rkey     = rkey", "¦")).startsWith("rkey", "held", "if", "match");
        assertThat(inQueues("length = piece.length  key = piece.lkey", "¦")).startsWith("length", "key");
    }

    @Test
    void offersValuesInExpressions() {
        assertThat(inQueues("opcode   = Code(kind)", "opcode = ¦"))
                .startsWith("WRITE", "READ")
                .contains("Code", "kind", "remote_addr", "qpn", "sq", "SLOT")
                .doesNotContain("piece", "cqn");
        assertThat(inQueues("WRITE -> opcode = rdma_write", "WRITE -> opcode = ¦"))
                .startsWith("send", "rdma_write");
        assertThat(inQueues("READ  -> opcode = rdma_read", "¦")).containsExactly("WRITE", "READ", "else", "_", "allow");
    }

    @Test
    void offersMembersAfterADot() {
        assertThat(inQueues("= sq.index", "= sq.¦")).startsWith("index", "next");
        assertThat(inQueues("= remote_addr", "= data.¦")).contains("sges", "length");
        assertThat(inQueues("= piece.lkey", "= piece.¦")).containsExactly("addr", "length", "lkey");
        assertThat(inQueues("= cqe.qpn", "= cqe.¦"))
                .containsExactly("index", "hdr", "status", "opcode", "owner", "qpn");
    }

    @Test
    void offersThePartsOfAQueue() {
        assertThat(inQueues("register doorbell: Doorbell", "register doorbell: ¦"))
                .contains("Doorbell");
        assertThat(inQueues("slot_size = SLOT", "¦")).startsWith("slot_size").doesNotContain("depth");
        assertThat(inQueues("ignore solicited, fence", "write ¦")).contains("Header", "Sge");
        assertThat(inQueues("ends SendQueue(cqe.qpn) through cqe.index", "ends ¦"))
                .containsExactly("SendQueue", "nothing");
        assertThat(inQueues("vendor_err = 0", "¦")).contains("vendor_err", "ends");
    }

    @Test
    void offersRecordsAndTheirFieldsInABlank() {
        String register = "register doorbell: Doorbell";
        String both = register + "\nrecord state: Sge\n";
        assertThat(inQueues(register, both + "¦")).contains("blank");
        assertThat(inQueues(register, both + "blank ¦")).containsExactly("state");
        assertThat(inQueues(register, both + "blank state {\nkey = 1\n¦\n}"))
                .containsExactly("addr", "length", "if", "match", "let", "allow");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            rkey     = rkey          ; signaled, ¦                        ; rkey      ; remote_addr
            rkey     = rkey          ; rkey = rkey ¦                      ; if        ; remote_addr
            key = piece.lkey         ; ¦                                  ; key       ; piece
            vendor_err = 0           ; qp_num = cqe.qpn  ¦                ; vendor_err; cqe
            through cqe.index        ; tagged cqe.index  ¦                ; sq        ; write
            through cqe.index        ; tagged cqe.index  sq.¦              ; tail      ; next
            vendor_err = 0           ; if stat¦                           ; status    ; ends
            vendor_err = 0           ; if cqn == 0 { } ¦                  ; else      ; where
            vendor_err = 0           ; if cqn == 0 { } else ¦             ; if        ; match
            ignore solicited, fence  ; let some = data.sges ¦             ; where     ; to
            ignore solicited, fence  ; let some = data.sges where ¦       ; length    ; where
            ignore solicited, fence  ; match fence, solicited { true, ¦ } ; false     ; rkey
            ignore solicited, fence  ; match fence, solicited { ¦ }       ; true      ; rkey
            ignore solicited, fence  ; copy data.bytes ¦                  ; write     ; to
            publish { write doorbell ; publish { copy sq.first(8) ¦ write doorbell ; to ; ends
            = cqe.qpn                ; = cqe.¦.x                          ; hdr       ; cqe
            ignore solicited, fence  ; allow kind-¦                       ; kind-refused ; overlap
            """)
    void offersWhatGoesOnFromAnUnfinishedLine(String part, String typed, String offered, String withheld) {
        assertThat(inQueues(part, typed)).contains(offered).doesNotContain(withheld);
    }

    @Test
    void offersNothingThatEnterWouldPutInPlaceOfANewName() {
        for (String name : List.of("flags", "error", "en", "ce", "s")) {
            assertThat(labels(word("[7:0] " + name + "¦"))).isEmpty();
        }
        assertThat(labels("enum E {\n  ERROR¦\n}")).isEmpty();
        assertThat(labels("requests R {\n  al¦\n}")).isEmpty();
        assertThat(labels("result R {\n  code: u3¦\n}")).contains("u3");
        assertThat(labels(word("[0] on: bool¦"))).contains("bool");
    }

    private List<CompletionItem> snippets(String text) {
        return items(open(text)).stream()
                .filter(item -> item.getKind() == CompletionItemKind.Snippet)
                .toList();
    }

    @Test
    void offersSnippetsFirstAndOnlyWhereTheyFit() {
        assertThat(items(open("dev¦")))
                .filteredOn(item -> item.getLabel().equals("device"))
                .extracting(CompletionItem::getKind)
                .containsExactly(CompletionItemKind.Snippet, CompletionItemKind.Keyword);
        assertThat(snippets("¦"))
                .extracting(CompletionItem::getLabel)
                .contains("enum", "layout")
                .doesNotContain("queue takes", "word");
        assertThat(snippets("layout A {\n  ¦\n}"))
                .extracting(CompletionItem::getLabel)
                .containsExactly("word", "union");
        String queue = "device a { queue Q of C %s {\n¦\n} }";
        assertThat(snippets(queue.formatted("takes Recv")))
                .extracting(CompletionItem::getLabel)
                .containsExactly("pool", "linked pool", "ring", "combining ring", "counter", "filler");
        assertThat(snippets(queue.formatted("gives Wc")))
                .extracting(CompletionItem::getLabel)
                .containsExactly("ring", "release", "extension");
        assertThat(snippets("lay¦ A { a: u8 }")).isEmpty();
        assertThat(snippets(word("¦"))).isEmpty();
        assertThat(snippets(Fixtures.queues("ignore solicited, fence", "¦"))).isEmpty();
    }

    /** What the user gets by accepting every default, and then typing at the final cursor. */
    private static String expanded(CompletionItem snippet, String typed) {
        Map<String, String> defaults = new HashMap<>(Map.of("0", "\n" + typed));
        return Pattern.compile("\\$\\{(\\d)[:|](\\w+)[^}]*}|\\$(\\d)")
                .matcher(snippet.getTextEdit().getLeft().getNewText())
                .replaceAll(stop -> stop.group(3) == null
                        ? defaults.computeIfAbsent(stop.group(1), key -> stop.group(2))
                        : defaults.get(stop.group(3)));
    }

    private String allExpanded(String text) {
        return snippets(text).stream().map(snippet -> expanded(snippet, "")).collect(Collectors.joining("\n"));
    }

    @Test
    void theSnippetsWithTheirDefaultsMakeADescriptionWithoutErrors() {
        String members = allExpanded("device a {\n¦\n}")
                + "\nlayout Control { " + allExpanded("layout A {\n¦\n}") + " }"
                + "\nlayout Doorbell { index: le32 }  layout Cqe { qpn: le32  w: le32 { [0] phase } }"
                + "\ncontext Cq key cqn { cqn: u24  depth: 1..1024 }";
        List<CompletionItem> top = snippets("¦");
        String text = expanded(top.get(0), members) + "\n" + expanded(top.get(1), "");
        assertThat(text).contains("device acme2 extends acme", "takes Request", "gives Result", "union {");
        assertThat(open(text).diagnostics()).noneMatch(each -> each.getSeverity() == DiagnosticSeverity.Error);
    }

    @Test
    void saysWhereAFieldLiesAndWhatItsCommentSays() {
        assertThat(items(open(Fixtures.queues("= cqe.qpn", "= cqe.¦").replace("qpn: le32", "/// Whose.\nqpn: le32"))))
                .filteredOn(item -> item.getLabel().equals("qpn"))
                .singleElement()
                .satisfies(item -> {
                    assertThat(item.getKind()).isEqualTo(CompletionItemKind.Field);
                    assertThat(item.getDetail()).contains("0x04");
                    assertThat(item.getDocumentation().getLeft()).isEqualTo("Whose.");
                });
    }

    @Test
    void worksInAQueueThatIsStillBeingWritten() {
        String start = Fixtures.QUEUES.substring(0, Fixtures.QUEUES.indexOf("  queue SendQueue"))
                + "queue Q of Qp takes Send {\n";
        assertThat(labels(start + "¦")).contains("ring", "entry").doesNotContain("blank");
        assertThat(labels(start + "ring sq { depth = ¦")).contains("depth");
        assertThat(labels(start + "entry {\n write Header { ¦")).contains("rkey");
        assertThat(labels(start + "entry {\n write Header { addr = ¦ }\n}\n}\n}"))
                .contains("remote_addr");
        assertThat(labels("context C key k {\n  k: u8\n  n: u8 = ¦\n}")).contains("k");
    }

    @Test
    void aSyntaxErrorAboveDoesNotMatter() {
        assertThat(inQueues("ignore solicited, fence", "= = if\nwrite ¦")).contains("Header");
        assertThat(labels("\ufefflayout 1 { ? }\r\nlayout A {\r\n\tf: ¦\r\n}")).contains("le32");
    }

    @Test
    void isSilentInCommentsAndStrings() {
        assertThat(labels("// a lay¦")).isEmpty();
        assertThat(labels("/* a\nlay¦")).isEmpty();
        assertThat(labels("errors E {\n A = 1 \"too lo¦\n}")).isEmpty();
        assertThat(labels("errors E { A = 1 \"too ¦long\" -> success }")).isEmpty();
    }
}
