package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The page that {@code ringsmith/queueView} gives. */
class QueueViewIT extends SharedServer {
    private static final String DEVICE = """
            package p
            device acme {
              enum Op { SEND = 1  WRITE = 2 }
              errors Status { BAD = 0 "<b>bad</b>" -> general_err  OK = 1 "fine" -> success }
              map Code(kind: Send) -> Op { send -> SEND  rdma_write -> WRITE  else -> invalid }
              layout Header size 8 { w: le32 { [3:0] op: Op  [5] signaled }  length: be32 }
              layout Buffer size 16 { addr: le64  length: le32  key: le32 }
              layout Doorbell size 4 { head: le32 }
              layout Cqe size 8 {
                hdr: le32 { [15:0] index  [23:16] status: Status  [30:24] op: Op  [31] owner }
                qpn: be32
              }
              context Qp key qpn { qpn: u16  depth: 8..1024 = 64 }
              context Cq key cqn { cqn: u16  depth: 8..1024 = 64 }

              queue Sq of Qp takes Send {
                ring sq { depth = depth  slot_size = 32  max_span = 3 }
                register db: Doorbell
                entry {
                  require data.sges.count <= 4 && data.bytes.count <= 64
                  ignore solicited, fence
                  write Header {
                    op       = Code(kind)
                    signaled = signaled
                    length   = checked(data.length)
                  }
                  if has(rkey) {
                    write Buffer { addr = remote_addr  length = 0  key = rkey }
                  }
                  for s in data.sges { write Buffer { addr = s.addr  length = s.length  key = s.lkey } }
                  copy data.bytes
                }
                publish { write db { head = sq.next } }
              }

              queue Completions of Cq gives Wc {
                ring { depth = depth  slot_size = 8 }
                entry cqe: Cqe when cqe.owner == ring.phase(1) {
                  require cqe.qpn <= 0xffff
                  ends Sq(cqe.qpn) through cqe.index
                  wr_id      = request.wr_id
                  qp_num     = cqe.qpn
                  status     = Status(cqe.status)
                  vendor_err = 0
                  if status == success {
                    byte_len = 0
                    match cqe.op {
                      SEND  -> opcode = send
                      WRITE -> opcode = rdma_write
                      else  -> invalid
                    }
                  }
                }
                publish {}
              }
            }
            """;

    private record Page(String html) {
        List<String> all(String pattern) {
            return Pattern.compile(pattern)
                    .matcher(html)
                    .results()
                    .map(match -> unescape(match.group(1)))
                    .toList();
        }

        List<String> hex() {
            return all("class=\"hex\"[^>]*><span[^>]*>([^<]*)");
        }

        List<String> markedHex() {
            return all("<span data-marked>([^<]*)");
        }

        List<String> markedFields() {
            return all("<tr[^>]* data-marked>.*?class=\"name\">([^<]*)");
        }

        List<String> mistakes() {
            return all("class=\"mistake\">([^<]+)");
        }

        List<String> controls() {
            return all(" name=\"\\w+/([^\"]*)");
        }

        /** Where a click leads on the element whose tag is followed by this. */
        Location target(String pattern) {
            return new Gson()
                    .fromJson(all("data-open=\"([^\"]*)\"[^>]*>" + pattern).getFirst(), Location.class);
        }

        String text() {
            return unescape(html.replaceAll("<[^>]*>", ""));
        }

        private static String unescape(String text) {
            return text.replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&quot;", "\"")
                    .replace("&#39;", "'")
                    .replace("&amp;", "&");
        }
    }

    private static @Nullable JsonElement ask(Buffer buffer, Position position, String... choices) {
        Map<String, String> chosen = new HashMap<>();
        for (String choice : choices) {
            chosen.put(choice.substring(0, choice.indexOf('=')), choice.substring(choice.indexOf('=') + 1));
        }
        return await(
                EDITOR.server.queueView(Map.of("textDocument", buffer.id(), "position", position, "choices", chosen)));
    }

    /** With the cursor at the end of {@code part}. */
    private static Page page(Buffer buffer, String part, String... choices) {
        return page(ask(buffer, buffer.range(part).getEnd(), choices));
    }

    private static Page page(@Nullable JsonElement answer) {
        if (answer == null) {
            throw new AssertionError("there is no page");
        }
        return new Page(answer.getAsJsonObject().get("html").getAsString().replaceFirst("(?s)<style>.*</style>", ""));
    }

    private static int lineOf(Buffer buffer, String part) {
        return buffer.range(part).getStart().getLine();
    }

    @Test
    void showsTheChosenRequestAndFollowsEdits() {
        Buffer buffer = open(DEVICE);
        String[] choices = {"Sq/:kind=send", "Sq/:form=inline", "Sq/signaled=true", "Sq/data.bytes=c0ffee"};
        assertThat(page(buffer, "require", choices).hex())
                .containsExactly("21 00 00 00", "00 00 00 03", "c0 ff ee", "00 x 21", "01 00 00 00");
        buffer.replace("[5] signaled", "[8] signaled");
        assertThat(page(buffer, "require", choices).hex()).startsWith("01 01 00 00");
    }

    @Test
    void marksWhatTheCursorsLineWritesAndLeadsBackToIt() {
        Buffer buffer = open(DEVICE);
        Page page = page(buffer, "length   =");
        assertThat(page.markedHex()).containsExactly("00 00 00 40");
        assertThat(page.markedFields()).containsExactly("length");
        assertThat(page(buffer, "signaled = ").markedHex()).containsExactly("01 00 00 00");
        assertThat(page(buffer, "write Header").markedFields()).containsExactly("w.op", "w.signaled", "length");
        assertThat(page(buffer, "require").markedHex()).isEmpty();

        Location length = page.target("<td class=\"offset\"[^>]*>0x04");
        assertThat(length.getUri()).isEqualTo(buffer.uri);
        assertThat(length.getRange().getStart())
                .isEqualTo(buffer.range("length   =").getStart());
        assertThat(page.target("<span>01 00 00 00").getRange().getStart().getLine())
                .isEqualTo(lineOf(buffer, "write Header"));
    }

    @Test
    void whatIsNotChosenFollowsTheCursor() {
        Buffer buffer = open(DEVICE);
        assertThat(page(buffer, "write Header").text()).contains("send (at cursor)", "SGEs (at cursor)");
        assertThat(page(buffer, "if has(rkey)").text()).contains("rdma_write (at cursor)");
        assertThat(page(buffer, "copy data").markedHex()).startsWith("c0 c1 c2 c3 c4 c5 c6 c7");
        assertThat(page(buffer, "copy data", "Sq/:form=sges").markedHex()).isEmpty();
        assertThat(page(buffer, "if has(rkey)", "Sq/:kind=send").controls()).doesNotContain("rkey");
        assertThat(page(buffer, "if has(rkey)", "Sq/:kind=gone").controls()).contains("rkey");
    }

    @Test
    void aWrongValueIsExplainedAndTheOthersStillCount() {
        Page page = page(open(DEVICE), "require", "Sq/signaled=true", "Sq/qpn=70000", "Sq/depth=100");
        assertThat(page.mistakes())
                .hasSize(2)
                .contains("70000 does not fit qpn, which takes 0 to 65535")
                .anyMatch(message -> message.contains("power of two"));
        assertThat(page.hex()).startsWith("21 00 00 00");
    }

    @Test
    void choicesThatDoNotApplyNowAreNoMistakes() {
        Page page = page(
                open(DEVICE),
                "require",
                "Sq/rkey=7",
                "Sq/data.bytes=00",
                "Sq/renamed=1",
                "Sq/data.sges[3].length=9",
                "Sq/data.sges.count=2",
                "Other/signaled=true");
        assertThat(page.mistakes()).isEmpty();
        assertThat(page.controls()).contains("data.sges[1].addr").doesNotContain("data.sges[2].addr");
        assertThat(page.hex()).startsWith("01 00 00 00");
    }

    @Test
    void aRefusalLeadsToWhatRefuses() {
        Buffer buffer = open(DEVICE);
        Page page = page(buffer, "write Header", "Sq/data.sges.count=5");
        assertThat(page.hex()).isEmpty();
        assertThat(page.text()).contains("refused with Post.INVALID", "here data.sges.count=5");
        assertThat(page.target("The request is").getRange().getStart().getLine())
                .isEqualTo(lineOf(buffer, "require data"));
    }

    @Test
    void aCompletionStartsAsASuccessAndTakesFields() {
        Buffer buffer = open(DEVICE);
        assertThat(page(buffer, "entry cqe").text()).contains("status = success", "opcode = send");
        Page page =
                page(buffer, "ends Sq", "Completions/hdr.op=WRITE", "Completions/qpn=0x11", "Completions/hdr.index=5");
        assertThat(page.hex()).containsExactly("05 00 01 82", "00 00 00 11");
        assertThat(page.text())
                .contains("ends the request at index 5 of Sq 0x11 (17)", "opcode = rdma_write", "qp_num = 0x11 (17)");
        assertThat(page.markedFields()).containsExactly("hdr.index", "qpn");
        assertThat(page.target("<td class=\"offset\"[^>]*>0x04").getRange().getStart())
                .isEqualTo(buffer.range("qpn: be32").getStart());
    }

    @Test
    void aCompletionTakesHexWithFieldsOnTop() {
        Buffer buffer = open(DEVICE);
        String dump = "Completions/:hex=[ 8.1] cqe: 00000000: 07 00 01 82 00 00 00 09";
        assertThat(page(buffer, "entry cqe", dump).text()).contains("index 7 of Sq 9", "opcode = rdma_write");
        Page changed = page(buffer, "entry cqe", dump, "Completions/qpn=3");
        assertThat(changed.hex()).containsExactly("07 00 01 82", "00 00 00 03");
        assertThat(changed.all("<textarea[^>]*data-choose=\"([^\"]*)")).containsExactly("{\"Completions/qpn\":\"\"}");
        assertThat(page(buffer, "entry cqe", "Completions/:hex=07 00 01 82", "Completions/hdr.owner=2")
                        .mistakes())
                .containsExactly(
                        "this dump has 4 bytes; give the 8 bytes of a Cqe, with two hex digits for each",
                        "2 does not fit hdr.owner, which takes 0 to 1");
    }

    @Test
    void saysWhyACompletionIsNotTaken() {
        Buffer buffer = open(DEVICE);
        assertThat(page(buffer, "entry cqe", "Completions/hdr.owner=0").text())
                .contains("is not new", "here hdr.owner is 0");
        assertThat(page(buffer, "entry cqe", "Completions/:lap=odd").text()).contains("is not new");
        assertThat(page(buffer, "entry cqe", "Completions/:lap=odd", "Completions/hdr.owner=0")
                        .text())
                .contains("status = success");
        assertThat(page(buffer, "entry cqe", "Completions/hdr.op=9").text())
                .contains("is malformed: it reaches 'invalid'; here hdr.op is 0x09 (unknown: not in Op)");
        assertThat(page(buffer, "entry cqe", "Completions/qpn=0x10000").text())
                .contains("is malformed: it requires", "here qpn is 0x10000");
        buffer.replace("require cqe.qpn <= 0xffff", "").replace("vendor_err = 0", "vendor_err = checked(cqe.qpn + 1)");
        assertThat(page(buffer, "entry cqe", "Completions/qpn=0xffffffff").text())
                .contains("is malformed", "qpn + 1 is outside 0..4294967295");
        buffer.replace("vendor_err = checked(cqe.qpn + 1)", "vendor_err = Vendor(cqe.op)")
                .replace(
                        "  layout Header",
                        "  map Vendor(op: Op) -> u8 { SEND -> 1  else -> invalid }\n  layout Header");
        assertThat(page(buffer, "entry cqe", "Completions/hdr.op=WRITE").text())
                .contains("has no value; here hdr.op is 0x02 WRITE");
    }

    @Test
    void whileTheTextIsBrokenThePageKeepsItsPicture() {
        Buffer buffer = open(DEVICE);
        assertThat(page(buffer, "signaled = ").html()).doesNotContain("data-keep");
        String line = "signaled = signaled";
        for (String broken : List.of("signaled = (", "signaled }} = ", "if { signaled =")) {
            buffer.set(DEVICE.replace(line, broken));
            Page page = page(buffer, broken);
            assertThat(page.html()).as(broken).contains("data-keep");
            assertThat(page.text()).contains("waits until this is mended: main.wqe:");
        }
    }

    @Test
    void aQueueThatIsBeingWrittenShowsWhatItHasSoFar() {
        String alone = DEVICE.substring(0, DEVICE.indexOf("  queue Completions")) + "}";
        for (String text : List.of(
                alone,
                alone.replace("publish { write db { head = sq.next } }", ""),
                DEVICE.replace("ignore solicited, fence", ""),
                DEVICE.replace("signaled = signaled", ""),
                DEVICE.replace("db: Doorbell", "db: Door"),
                DEVICE.replace("signaled = signaled", "signaled = sig"),
                DEVICE.replace("if has(rkey) {", "if has(rk) {"),
                DEVICE.replace("copy data.bytes", "write Missing {}"))) {
            Page page = page(open(text), "write Header");
            assertThat(page.hex()).as(text).startsWith("01 00 00 00", "00 00 00 40");
            assertThat(page.html())
                    .doesNotContain("data-keep")
                    .contains("These bytes are a draft until this is mended: main.wqe:");
        }
        assertThat(page(open(DEVICE.replace("vendor_err = 0", "vendor_err = ven")), "entry cqe")
                        .text())
                .contains("status = success", "are a draft");
        assertThat(page(open(DEVICE.replace("signaled = signaled", "signaled = sig")), "entry cqe")
                        .text())
                .contains("status = success")
                .doesNotContain("is mended");
    }

    @Test
    void aDatagramHasOneBoxForItsHandleAndAHeaderItsOwn() throws IOException {
        Path example = examples().stream()
                .filter(path -> path.endsWith("mlx5.wqe"))
                .findFirst()
                .orElseThrow();
        Buffer buffer = open(Files.readString(example));
        Page datagram = page(buffer, "queue SendQueue", "SendQueue/:kind=send_to", "SendQueue/to.qpn=0xabcdef");

        assertThat(datagram.controls()).contains("to.qkey", "to.handle").doesNotContain("to.word0");
        assertThat(String.join(" ", datagram.hex())).contains("ab cd ef");
        assertThat(page(buffer, "write Datagram").text()).contains("send_to (at cursor)");
        assertThat(page(buffer, "write Datagram", "SendQueue/:kind=send_to", "SendQueue/datagram=false")
                        .text())
                .contains("is refused");
        Page header = page(
                buffer,
                "queue SendQueue",
                "SendQueue/:kind=send_with_header",
                "SendQueue/max_inline=32",
                "SendQueue/header.bytes=c0ffee");
        assertThat(header.hex()).contains("c0 ff ee");
        assertThat(header.controls()).contains("data.sges[0].addr").doesNotContain(":form");
    }

    @Test
    void aCompletionSaysWhatDataItBrings() {
        Buffer buffer = open(DEVICE.replace("max_span = 3", "max_span = 3  kept_sges = 4")
                .replace("ends Sq(cqe.qpn)", "ends Sq(cqe.index)")
                .replace("byte_len = 0", "byte_len = 0  copy ring.bytes.skip(4).take(3) to request.data"));
        assertThat(page(buffer, "entry cqe", "Completions/qpn=0xc0ff").text())
                .contains("A poll copies 3 bytes from the entry at 0x04 to the request's buffers: 00 00 c0.");
    }

    @Test
    void anErrorInWhatTheQueueDoesNotUseIsNoObstacle() {
        String unused = "layout Unused size 4 { a: le64 }\n";
        for (String text : List.of(
                DEVICE.replace("  layout Header", unused + "  layout Header"),
                DEVICE.replace("vendor_err = 0", "vendor_err = 1 << 40"),
                DEVICE.replace("slot_size = 8", "slot_size = unknown"),
                DEVICE + "device other { " + unused + " }",
                DEVICE.replace("acme", "other").replace("signaled = signaled", "signaled = sig")
                        + DEVICE.replace("package p", ""))) {
            Buffer buffer = open(text);
            assertThat(buffer.diagnostics()).anyMatch(each -> each.getSeverity() == DiagnosticSeverity.Error);
            Page page = page(buffer, "signaled = signaled");
            assertThat(page.hex()).startsWith("01 00 00 00", "00 00 00 40");
            assertThat(page.html()).doesNotContain("data-keep");
        }
    }

    @Test
    void thePageWaitsForTheErrorThatIsInItsWay() {
        String unused = DEVICE.replace("  enum Op", "  layout Unused size 4 { a: le64 }\n  enum Op");
        Map<String, String> mistakes = Map.of(
                "[5] signaled",
                "[3] signaled",
                "WRITE = 2",
                "WRITE = 1",
                "slot_size = 32",
                "slot_size = 33",
                "qpn: u16  depth",
                "qpn: u166  depth");
        mistakes.forEach((right, wrong) -> {
            Buffer buffer = open(unused.replace(right, wrong));
            Page page = page(buffer, "write Header");
            assertThat(page.html()).as(wrong).contains("data-keep");
            assertThat(page.target("The view waits").getRange().getStart().getLine())
                    .as(wrong)
                    .isEqualTo(lineOf(buffer, wrong));
        });
    }

    @Test
    void aGenerationWaitsForAnErrorInWhatItInherits() {
        Buffer buffer = open(DEVICE.replace("[5] signaled", "[3] signaled")
                + "device next extends acme { amend queue Sq { publish { write db { head = sq.index } } } }");
        assertThat(page(buffer, "head = sq.index").text()).contains("The view waits", "overlaps");
        buffer.replace("[3] signaled", "[5] signaled");
        assertThat(page(buffer, "head = sq.index").hex()).endsWith("00 00 00 00");
    }

    @Test
    void aBrokenQueueNeverShowsItsNamesakeInAnotherDevice() {
        Buffer buffer = open(DEVICE
                + DEVICE.replace("package p", "").replace("acme", "other").replace("max_span = 3", "max_span = 0"));
        assertThat(page(buffer, "max_span = 0").html()).contains("data-keep");
    }

    @Test
    void aLayoutInUseStaysWithinReach() {
        Buffer buffer = open(DEVICE);
        assertThat(page(buffer, "write Header").text()).contains("layout Header");
        assertThat(page(buffer, "write Buf").text()).contains("layout Buffer");
        Page layout = page(buffer, "cqe.ind", "tab=layout");
        assertThat(layout.html()).contains("<svg", "class=\"bytes\" hidden");
        assertThat(layout.text()).contains("layout Cqe");
        assertThat(layout.all("<rect[^>]* data-open=\"([^\"]*)\" data-marked"))
                .map(json ->
                        buffer.text(new Gson().fromJson(json, Location.class).getRange()))
                .containsOnly("index", "qpn");
        for (String elsewhere : List.of("layout Header", "register db", "context Qp")) {
            assertThat(ask(buffer, buffer.range(elsewhere).getEnd())).isNull();
        }
    }

    @Test
    void usersTextStaysText() {
        Buffer buffer = open(DEVICE);
        String markup = "\"></textarea><b>bad</b>";
        for (Page page : List.of(
                page(buffer, "require", "Sq/wr_id=" + markup, "Sq/" + markup + "=1"),
                page(buffer, "entry cqe", "Completions/:hex=" + markup, "Completions/qpn=" + markup),
                page(buffer, "entry cqe", "Completions/hdr.status=BAD"))) {
            assertThat(page.html()).doesNotContain("<b>bad").contains("&lt;b&gt;bad");
        }
    }

    @Test
    void everyQueueOfTheExamplesShowsBytesAtOnce() throws IOException {
        int shown = 0;
        for (Path example : examples()) {
            Buffer buffer = openUri(example.toUri().toString(), Files.readString(example));
            for (MatchResult entry : Pattern.compile("(?m)^ +entry ")
                    .matcher(buffer.text())
                    .results()
                    .toList()) {
                Page page = page(ask(buffer, buffer.position(entry.end())));
                assertThat(page.hex()).as("%s at %d", example, entry.end()).isNotEmpty();
                assertThat(page.all("(class=\"[^\"]*refusal.*?</p>)"))
                        .as("%s at %d", example, entry.end())
                        .isEmpty();
                shown++;
            }
        }
        assertThat(shown).isGreaterThan(10);
    }
}
