package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.junit.jupiter.api.Test;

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
                .containsExactly("X", "else");
    }

    @Test
    void offersSinceWhereAMarkCanStand() {
        assertThat(labels(word("[7:0] a ¦"))).contains("since");
        assertThat(labels("layout A {\n  f: u8[2] ¦\n}")).containsExactly("since");
        assertThat(labels("context C key k {\n  k: u8 = 1 ¦\n}")).containsExactly("since");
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
        assertThat(inQueues("rkey     = rkey", "¦")).containsExactly("rkey", "if", "match");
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
        assertThat(inQueues("READ  -> opcode = rdma_read", "¦")).containsExactly("WRITE", "READ", "else");
    }

    @Test
    void offersMembersAfterADot() {
        assertThat(inQueues("= sq.index", "= sq.¦")).startsWith("index", "next");
        assertThat(inQueues("= remote_addr", "= data.¦")).contains("sges", "length");
        assertThat(inQueues("= piece.lkey", "= piece.¦")).containsExactly("addr", "length", "lkey");
        assertThat(inQueues("= cqe.qpn", "= cqe.¦")).containsExactly("index", "status", "opcode", "owner", "qpn");
    }

    @Test
    void offersThePartsOfAQueue() {
        assertThat(inQueues("register doorbell: Doorbell", "register doorbell: ¦"))
                .contains("Doorbell");
        assertThat(inQueues("slot_size = SLOT", "¦")).startsWith("slot_size").doesNotContain("depth");
        assertThat(inQueues("ignore solicited, fence", "write ¦")).contains("Header", "Sge");
        assertThat(inQueues("ends SendQueue(cqe.qpn) through cqe.index", "ends ¦"))
                .containsExactly("SendQueue");
        assertThat(inQueues("vendor_err = 0", "¦")).contains("vendor_err", "ends");
    }

    @Test
    void offersRecordsAndTheirFieldsInABlank() {
        String register = "register doorbell: Doorbell";
        String both = register + "\nrecord state: Sge\n";
        assertThat(inQueues(register, both + "¦")).contains("blank");
        assertThat(inQueues(register, both + "blank ¦")).containsExactly("state");
        assertThat(inQueues(register, both + "blank state {\nkey = 1\n¦\n}"))
                .containsExactly("addr", "length", "if", "match");
    }

    @Test
    void isSilentInCommentsAndStrings() {
        assertThat(labels("// a lay¦")).isEmpty();
        assertThat(labels("errors E { A = 1 \"too ¦long\" -> success }")).isEmpty();
    }
}
