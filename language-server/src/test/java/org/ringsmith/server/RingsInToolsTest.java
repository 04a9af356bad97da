package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.decode.DecodeException;
import org.ringsmith.dsl.decode.DecodeOptions;
import org.ringsmith.dsl.decode.DumpDecoder;
import org.ringsmith.dsl.decode.DumpInput;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;
import org.ringsmith.generator.html.ReferencePage;
import org.ringsmith.server.feature.Hovers;
import org.ringsmith.server.queueview.QueueView;
import org.ringsmith.server.tool.RingsmithService.QueueViewParams;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Show, decode, the views, hovers and the pages take every sort of ring that the manual describes. */
class RingsInToolsTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    private static final String URI = "untitled:rings.wqe";
    private static final Pattern ENTRY = Pattern.compile("(?m)^ +entry ");

    private final Workspace workspace = new Workspace(List.of());
    private String source = "";

    static List<Named<String>> descriptions() throws IOException {
        List<String> texts = new ArrayList<>(List.of(shapes()));
        Pattern.compile("(?s)```wqe\\R(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/patterns.md")))
                .results()
                .forEach(block -> texts.add(block.group(1)));
        for (String device : List.of("io_uring", "efa", "bnxt_re", "irdma")) {
            texts.add(Files.readString(ROOT.resolve("examples/devices/%s/%<s.wqe".formatted(device))));
        }
        return texts.stream()
                .map(text -> Named.of(text.replaceFirst("(?sm).*?^device (\\w+).*", "$1"), text))
                .toList();
    }

    private static String shapes() throws IOException {
        return Files.readString(ROOT.resolve("dsl/core/src/test/resources/org/ringsmith/dsl/resolve/queue/shapes.wqe"));
    }

    private Device open(String text) {
        source = text;
        workspace.open(URI, 1, text);
        return workspace.analysis(workspace.path(URI)).devices().getFirst();
    }

    private Document document() {
        return workspace.document(workspace.path(URI)).orElseThrow();
    }

    private Position position(int offset) {
        String before = source.substring(0, offset);
        return new Position((int) before.chars().filter(c -> c == '\n').count(), offset - before.lastIndexOf('\n') - 1);
    }

    private String view(int offset, Map<String, String> choices) {
        QueueViewParams params = new QueueViewParams(new TextDocumentIdentifier(URI), position(offset), choices);
        return words(QueueView.at(workspace, document(), params).orElseThrow().html());
    }

    private static String words(String html) {
        return html.replaceFirst("(?s)<style>.*?</style>", "")
                .replaceAll("<[^>]*>", "")
                .replace("&#39;", "'");
    }

    private static String decode(Device device, String layout, String hex) throws DecodeException {
        return DumpDecoder.decode(
                device,
                DumpInput.binary(HexFormat.of().parseHex(hex.replace(" ", ""))),
                DecodeOptions.forLayout(layout));
    }

    @ParameterizedTest
    @MethodSource("descriptions")
    void eachToolTakesEachQueue(String text) throws Exception {
        Device device = open(text);
        for (WorkQueue queue : device.queues().workQueues()) {
            for (WorkQueue.Entry entry : queue.entries()) {
                assertThat(Show.accepted(device, queue, entry.kind(), Map.of()))
                        .as(entry.kind().name())
                        .hasValueSatisfying(shown -> assertThat(RequestText.of(shown))
                                .contains("\n" + queue.ring().name() + ": "));
            }
        }
        Random random = new Random(1);
        for (CompletionQueue queue : device.queues().completionQueues()) {
            String layout = queue.entry().name();
            byte[] noise = new byte[32 * queue.entry().byteSize()];
            random.nextBytes(noise);
            assertThat(DumpDecoder.decode(device, DumpInput.binary(noise), new DecodeOptions(layout, null, 0, 0, true)))
                    .contains(layout + " at byte ");
        }
        assertThat(ENTRY.matcher(text).results().map(entry -> view(entry.end(), Map.of())))
                .isNotEmpty()
                .allSatisfy(view -> assertThat(view)
                        .containsPattern("bytes at 0x|The entry ends|A poll takes")
                        .doesNotContain("is refused"));
        assertThat(words(ReferencePage.of(device)))
                .contains("What each request writes")
                .doesNotContain("There is no example");
    }

    @Test
    void showDrawsFillersBeforeTheEntry() throws Exception {
        Shown shown = Show.request(open(shapes()), "put", Map.of("sq.index", "23"));

        assertThat(shown.stores())
                .extracting(RequestText::summary)
                .startsWith(
                        "ring, 16 bytes at 0x170, slot 23 of lap 0", "ring, 32 bytes at 0x00, slots 0 to 1 of lap 1");
        assertThat(shown.stores().getFirst().hex()).isEqualTo("00".repeat(12) + "01000000");
        assertThat(RequestText.of(shown)).contains("Nop, as a filler");
    }

    @Test
    void decodeTellsWhatEachEntryEnds() throws Exception {
        Device device = open(shapes());
        String handle = "11223344556677f8 ";

        assertThat(decode(
                        device,
                        "Cqe",
                        handle + "2a000000 09000000 07000000 0000000000000000 01000000" + handle + "00000000 11000000"
                                + handle + "00000000 21000000"))
                .contains(
                        "3 entries",
                        "ends each request through psn 0x2a (42) of Jobs 0xf877665544332211",
                        "gives extra 7",
                        "goes on in the next slot, as More\n",
                        "slot 2\n  ends no request",
                        "ends every outstanding request of Jobs");
        assertThat(decode(device, "Cqe", handle + "2a000000 09000000")).contains("whose More the dump lacks");
        assertThat(decode(device, "Back", "05000000 00000000")).contains("it may hold a request of Lent");
        assertThat(decode(device, "Event", "05000000 00000000")).contains("or released by the host");
    }

    @Test
    void decodeFindsTheOldestSlotByACountOfLapsAndTellsOfSkips() throws Exception {
        Device device = open(shapes().replace("rings = 2", "any_depth = true").replace("ends nothing", "skip"));
        String entry = "0100000000000000 00000000 %s000000";

        assertThat(decode(device, "Cqe", entry.repeat(5).formatted("03", "03", "02", "12", "02")))
                .contains("slot 2 is the oldest", "1 skipped", "slot 3: skipped: a poll gives no result");
    }

    @Test
    void theViewTakesALapAndASecondSlot() throws Exception {
        open(shapes());
        int entry = source.indexOf("entry cqe");

        assertThat(view(entry, Map.of("Outcomes/:lap", "2"))).contains("The entry is not new");
        assertThat(view(
                        entry,
                        Map.of(
                                "Outcomes/:lap",
                                "2",
                                "Outcomes/ctl.owner",
                                "3",
                                "Outcomes/ctl.long",
                                "1",
                                "Outcomes/second:extra",
                                "9")))
                .contains("More, in the second slot", "extra = 9");
        assertThat(view(entry, Map.of("Outcomes/ctl.long", "1", "Outcomes/second:end.ready", "0")))
                .contains("its second slot requires");
    }

    @ParameterizedTest
    @CsvSource({
        "psn.index, counter psn: u24",
        "more.extra, extension more: More",
        "card.next, combining ring card",
        "i)[63:0], 'for s, i in'"
    })
    void aHoverShowsTheDeclaration(String use, String declaration) throws Exception {
        open(shapes());

        assertThat(Hovers.at(workspace, document(), position(source.indexOf(use)), false)
                        .orElseThrow()
                        .getContents()
                        .getRight()
                        .getValue())
                .contains(declaration);
    }

    @Test
    void thePageLeavesNothingOut() throws Exception {
        assertThat(words(ReferencePage.of(open(shapes()))))
                .contains(
                        "need be no power of two",
                        "At most depth - 1 slots",
                        "a multiple of 4 slots",
                        "write Nop",
                        "Starts at",
                        "The word of 4 bytes at 0x0c of each entry is held",
                        "for s, i in",
                        "size 15",
                        "psn.next - psn.published",
                        "There are 2 such rings",
                        "It is called more",
                        "extra = more.extra",
                        "each through cqe.acked by psn",
                        "Jobs(cqe.handle) all",
                        "ends no request",
                        "first slot of a request of Lent",
                        "has zeroed its ctl.valid",
                        "Releasing a slot",
                        "write-combining memory",
                        "parts of at most 4",
                        "counts slots freely");
    }
}
