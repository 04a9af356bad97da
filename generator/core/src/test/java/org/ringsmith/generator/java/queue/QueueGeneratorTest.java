package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GenerationException;
import org.ringsmith.generator.ManualPage;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.ReplayManifest;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.runtime.CompletionQueue;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Post;
import org.ringsmith.runtime.QueuePair;
import org.ringsmith.runtime.Regions;

class QueueGeneratorTest {
    private static final Map<String, Long> SETTINGS = Map.of("qpn", 0x0a0b0cL, "cqn", 1L);

    @TempDir
    Path folder;

    private Regions regions = new Regions();

    private static String manual() throws Exception {
        return ManualPage.named("queues.md").block("wqe");
    }

    private QueuePair open(String text) throws Exception {
        Device device = CompiledDevice.resolve(text);
        Driver driver = (Driver) CompiledDevice.of(device, folder)
                .loader()
                .loadClass(JavaNames.deviceClass(device, "Driver").reflectionName())
                .getConstructor()
                .newInstance();
        CompletionQueue cq = driver.createCq(SETTINGS, Regions.allocate(driver.cqRegions(SETTINGS), Arena.ofAuto()));
        regions = Regions.allocate(driver.qpRegions(SETTINGS), Arena.ofAuto());
        return driver.createQp(SETTINGS, cq, cq, regions);
    }

    private String sent(int offset, int length) {
        MemorySegment bytes = regions.segment("sq").asSlice(offset, length);
        return HexFormat.of().formatHex(bytes.toArray(ValueLayout.JAVA_BYTE));
    }

    @Test
    void theManualsDeviceSendsWithNoReceiveQueue() throws Exception {
        QueuePair qp = open(manual());
        assertThat(qp.sendQueue().send(1, 0, 0x1122, 0x33, 0x44)).isEqualTo(Post.OK);
        assertThat(sent(0, 24)).isEqualTo("1100000c0b0a0000" + "2211000000000000" + "3300000044000000");
        assertThat(qp.recvQueue().recv(2, 0x1122, 0x33, 0x44)).isEqualTo(Post.UNSUPPORTED);
    }

    @Test
    void aFieldThatLiesInTwoStoresLeavesItsNeighboursAlone() throws Exception {
        QueuePair qp = open(manual().replace(
                        "size 16 { addr: le64  length: le32  key: le32 }",
                        "{ reserved 5  length: be32  key: le32  addr: le64 }"));
        qp.sendQueue().send(1, 0, 0, 0x11223344, 0);
        assertThat(sent(8, 13)).isEqualTo("0000000000" + "11223344" + "00000000");
    }

    @Test
    void aMapTakesAndGivesNegativeNumbers() throws Exception {
        QueuePair qp = open(manual().replace("key: le32 }", "key: le32 signed }")
                .replace("key = rkey", "key = checked(rkey)")
                .replace("key = s.lkey", "key = Step(s.lkey - 1)")
                .replace("map Code", "const NONE = -1  map Step(by: i64) -> i8 { NONE -> -2  else -> 5 }  map Code"));
        qp.sendQueue().send(1, 0, 0, 0, 0);
        qp.sendQueue().send(2, 0, 0, 0, 1);
        assertThat(sent(20, 4) + sent(52, 4)).isEqualTo("feffffff" + "05000000");
    }

    @Test
    void aRuleKeepsItsWordsInSourceThatIsAscii() {
        assertThatThrownBy(() -> open(manual().replace(
                                "sig_all: bool = false",
                                "sig_all: bool = false  require sig_all \"\u00e9 */ \\\\u000a $L\"")))
                .hasMessageContaining("\u00e9 */ \\u000a $L");
    }

    @Test
    void theReplayerIsToldOfAKindThatGaveWayToAMethod() {
        Device device = CompiledDevice.resolve(Variant.resource("card.wqe").replaceAll("\\bpin\\b", "abort"));
        assertThat(ReplayManifest.of(device).get("kinds")).asString().contains("method=abort_");
    }

    @Test
    void declarationsComeFromAnotherPackage() throws Exception {
        String text = Variant.resource("uring.wqe");
        String shared = text.substring(text.indexOf("enum Call"), text.indexOf("context Instance"));
        Analysis analysis = Descriptions.ofTexts(Map.of(
                "shared.wqe",
                "package org.example.shared\n" + shared,
                "uring.wqe",
                text.replace(shared, "").replace("/// Two rings", "import \"shared.wqe\"\n/// Two rings")));
        assertThat(analysis.findings()).isEmpty();
        CompiledDevice compiled = CompiledDevice.of(analysis.devices().getFirst(), folder);
        assertThat(Trials.run(compiled, 1, true).posted()).isPositive();
    }

    @Test
    void aMethodThatIsTooLongIsRefusedAtItsQueue() {
        assertRefused(
                "layout Enter size 6 {",
                "layout Enter { reserved 65000",
                ":29:9: error: UringSubmissions.publish would be longer");
    }

    @Test
    void tooManyOperandsAreRefusedAtTheirQueue() {
        String text = Variant.resource("uring.wqe")
                .replace("nop  transfers", "nop(" + many("a%d: u64", ", ") + ")  transfers")
                .replace("entry {", "entry { if has(a0) { ignore " + many("a%d", ", ") + " }");
        assertRefused(text, ":29:9: error: UringSubmissions.nop would have more parameters");
    }

    @Test
    void tooManySettingsAreRefusedAtTheirContext() {
        assertRefused(
                "descriptor: u31",
                "descriptor: u31 " + many("a%d: u64", " "),
                ":27:11: error: Instance has more values");
    }

    private static String many(String format, String separator) {
        return IntStream.range(0, 128).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }

    private static void assertRefused(String old, String faulty, String message) {
        assertRefused(Variant.resource("uring.wqe").replace(old, faulty), message);
    }

    private static void assertRefused(String text, String message) {
        Device device = CompiledDevice.resolve(text);
        assertThatThrownBy(() -> JavaGenerator.generate(device))
                .isInstanceOf(GenerationException.class)
                .hasMessageContaining(message);
    }
}
