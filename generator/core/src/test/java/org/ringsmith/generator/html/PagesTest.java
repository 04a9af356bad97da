package org.ringsmith.generator.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.report.Acceptances;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;

class PagesTest {
    private static final String DEVICE = """
            /// Says <script>alert(1)</script> and `a < b`.
            device d {
              enum Op { READ = 1  WRITE = 2 }
              errors Fault { KEY = 0x41 "<b>bad</b> $1" -> rem_access_err  else -> general_err }
              map Size(op: Op) -> u8 { READ -> 8  else -> invalid }
              layout Entry {
                /// The first word.
                w: le32 { [7:0] op: Op  [11:8] old  [15:12] moves }  union by op { READ -> key: be32  else -> imm: le32 } }
            }
            """;

    @Test
    void theReferenceHasEveryPartAndKeepsTextAsText() {
        String page = ReferencePage.of(Descriptions.ofText(DEVICE).devices().getFirst());
        assertThat(page)
                .contains(
                        "<h3 id=\"Entry\">",
                        "<svg",
                        "<a href=\"#Op\">",
                        "op is READ",
                        "The first word.",
                        "0x41",
                        "general_err",
                        "refused")
                .contains("&lt;script&gt;", "<code>a &lt; b</code>", "&lt;b&gt;bad&lt;/b&gt; $1")
                .doesNotContain("<script", "<link", "src=");
    }

    @Test
    void theReferenceSaysWhatWasAddedLater() {
        String device = "device d { layout L { a: u8  b: u8 since 2 } }";
        assertThat(ReferencePage.of(Descriptions.ofText(device).devices().getFirst()))
                .contains("<code>b</code> since 2")
                .doesNotContain("<code>a</code> since");
    }

    @Test
    void everyLinkOfEveryExampleLeadsToOnePlace() throws Exception {
        List<Device> devices = new ArrayList<>(Samples.examples("devices"));
        assertThat(devices).isNotEmpty();
        devices.add(Samples.awkward());
        for (Device device : devices) {
            String page = ReferencePage.of(device);
            assertLinksLead(page);
            assertThat(all("(There is no example.*)", page)).as(device.name()).isEmpty();
            List<String> requests = all("<h5 id=\"([^\"]*)\"", page);
            for (WorkQueue queue : device.queues().workQueues()) {
                queue.entries()
                        .forEach(entry -> assertThat(requests)
                                .contains(queue.name() + "." + entry.kind().name()));
            }
        }
    }

    @Test
    void noDocCommentIsLost() throws IOException {
        List<String> comments = all("/// (Said [^.]*\\.)", Samples.resource("awkward.wqe"));
        assertThat(comments).hasSizeGreaterThan(40);
        // A page shows a comment on a field as a tooltip too, which paper and phones lack.
        String text = text(ReferencePage.of(Samples.awkward()).replaceAll("(?s)<svg.*?</svg>", ""));
        assertThat(comments.stream().filter(comment -> !text.contains(comment.replace("'", "&#39;"))))
                .isEmpty();
    }

    @Test
    void theReferenceDefinesWhatItNames() throws IOException {
        String page = ReferencePage.of(Samples.awkward());
        assertThat(text(page))
                .contains(
                        "share power_of_two(most) Said of a let",
                        "room 2 * depth",
                        "most &lt; room Jobs",
                        "byte_len = cqe.byte_len",
                        "byte_len u32 good",
                        "sge[0..7].addr",
                        "8 × Sge of 16 bytes",
                        "write Command 16 bytes",
                        "head.op = READ (0x01)",
                        "wr_flush_err 5");
        assertThat(all("id=\"key-(\\w+)\"", page))
                .contains("phase", "checked", "next", "index", "power_of_two")
                .doesNotContain("units", "tag");
    }

    @Test
    void eachKindOfRequestIsDrawnWithItsBytes() throws IOException {
        String page = ReferencePage.of(Samples.awkward());
        String store = page.substring(page.indexOf("id=\"Jobs.store\""), page.indexOf("id=\"Jobs.copy_back\""));
        String example = store.substring(store.indexOf("class=\"request\""));
        assertThat(example).contains("<a href=\"#Command\">", "<a href=\"#Bell\">");
        assertThat(text(example))
                .containsSubsequence(
                        "jobs: ring, 16 bytes at 0x00", "0x00 02 03 00 00", "head.op 2 WRITE", "0x08", "addr")
                .contains("bell: register, 4 bytes")
                .doesNotContain("depth=");
        assertThat(text(page)).contains("depth=16", "spare bool false");
    }

    @Test
    void aPayloadThatMayBeInlineIsDrawnInBothForms() {
        String page = ReferencePage.of(Descriptions.ofText("""
        device acme {
          layout Sge size 16 { addr: le64  length: le32  key: le32 }
          layout State size 4 { tail: le32 }
          requests Job { put(data: Payload)  get(data: Buffers)  tell(header: Bytes, data: Buffers) }
          context Qp key qpn { qpn: u8  depth: 2..64 = 8  room: 0..32 = 0 }
          queue Jobs of Qp takes Job {
            ring sq { depth = depth  slot_size = 64  tail = state.tail }
            record state: State
            entry {
              require data.sges.count <= 1 && data.bytes.count <= room
              if has(header) { require header.bytes.count <= 16  copy header.bytes align 16 }
              for s in data.sges { write Sge { addr = s.addr  length = s.length  key = s.lkey } }
              copy data.bytes
            }
            publish {}
          }
        }""").devices().getFirst());
        String[] kinds = page.split("id=\"Jobs\\.(put|get|tell)\"", -1);
        assertThat(kinds)
                .extracting(kind -> all("(class=\"request\")", kind).size())
                .containsExactly(0, 2, 1, 1);
        assertThat(text(kinds[1]))
                .containsSubsequence("data.sges.count=1", "addr", "data.bytes=c0c1", "room=", "0x00 c0 c1");
        assertThat(text(kinds[3])).containsSubsequence("header.bytes", "c0 c1 c2", "zeros up to the alignment", "0x10");
    }

    @Test
    void aKindThatRefusesAllSamplesSaysSo() throws IOException {
        String text = Samples.resource("awkward.wqe")
                .replace("let code =", "require (addr[15:0] * 7919) % 65521 == 12345  let code =");
        assertThat(ReferencePage.of(Descriptions.ofText(text).devices().getLast()))
                .contains("There is no example", "== 12345", "head.op = READ");
    }

    @Test
    void aCommentKeepsItsListsAndCode() {
        assertThat(Prose.blocks("""
                        Either
                        - a, which
                          is *long*
                          3. `x`
                          5) y
                        * b

                            <code>
                        -1 is none."""))
                .isEqualTo(
                        "<p>Either</p><ul><li><p>a, which\n  is *long*</p><ol><li value=\"3\"><p><code>x</code></p></li>"
                                + "<li value=\"5\"><p>y</p></li></ol></li><li><p>b</p></li></ul><pre>&lt;code&gt;</pre>"
                                + "<p>-1 is none.</p>");
    }

    @Test
    void theDiffMarksFieldsInBothDiagrams() throws InputException {
        String after = DEVICE.replace("[11:8] old  [15:12] moves", "[19:16] moves  [31:24] fresh")
                .replace("key:", "rkey:")
                .replace("bad", "worse");
        String page = DiffPage.of(Samples.diff(DEVICE, after));
        assertThat(marks(page))
                .containsExactly(
                        "w.old removed breaks",
                        "w.moves changed breaks",
                        "key renamed",
                        "w.moves changed breaks",
                        "w.fresh added",
                        "rkey renamed");
        assertThat(page).contains("&lt;old&gt; → new", "&lt;b&gt;worse").doesNotContain("<script", "<link", "src=");
    }

    @Test
    void aChangeThatKeepsTheWireFormatIsNoBreak() throws InputException {
        String device = "device d { layout L { w: le32 { [7:0] count } } }";
        String page = DiffPage.of(Samples.diff(device, device.replace("7:0", "11:0")));
        assertThat(marks(page)).containsExactly("w.count changed", "w.count changed");
        assertThat(page).doesNotContain("Wire breaks");
    }

    @Test
    void aReportStartsWithItsWireBreaks() throws InputException {
        String device = "device d { layout A { %s: u8 }  layout B { w: %s }  enum C { X = %d } }";
        String page = DiffPage.of(Samples.diff(device.formatted("a", "le32", 1), device.formatted("b", "be32", 2))
                .accepting(Acceptances.parse("list", "byte-order-changed B.w new <firmware>")));
        assertThat(text(page.substring(page.indexOf("<body>"), page.indexOf("<table"))))
                .containsSubsequence(
                        "Wire breaks C.X was 1, is 2",
                        "Accepted wire breaks B.w changed its byte order",
                        "Accepted: new &lt;firmware&gt;",
                        "All changes")
                .doesNotContain("A.a");
        assertThat(all("<h3 id=\"(\\w+)", page)).containsExactly("C", "B", "A");
        assertThat(all("<span class=\"(breaking)\">", page)).hasSize(2);
        assertLinksLead(page);
    }

    private static void assertLinksLead(String page) {
        assertThat(all(" id=\"([^\"]*)\"", page))
                .doesNotHaveDuplicates()
                .containsAll(Set.copyOf(all("href=\"#([^\"]*)\"", page)));
    }

    /** Each marked box of the diagrams in full width. */
    private static List<String> marks(String page) {
        return Pattern.compile("<rect class=\"field ([\\w ]+)\"[^>]*><title>(\\S+)")
                .matcher(page.replaceAll("(?s)<div class=\"diagram narrow\">.*?</div>", ""))
                .results()
                .map(box -> box.group(2) + " " + box.group(1))
                .toList();
    }

    private static List<String> all(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** With one blank between cells and lines. */
    private static String text(String page) {
        return page.replaceAll("</(td|p)>", " ").replaceAll("<[^>]*>", "").replaceAll("\\s+", " ");
    }

    @Test
    void anErrorTableSaysWhatLogsCallItsCodes() {
        String text =
                "device acme { errors Fault logged \"<why>\", \"cause\" { LATE = 1 -> retry_exc_err  else -> general_err } }";
        assertThat(ReferencePage.of(Descriptions.ofText(text).devices().getFirst()))
                .contains("Logs call such a code <code>&lt;why&gt;</code> or <code>cause</code>.");
    }
}
