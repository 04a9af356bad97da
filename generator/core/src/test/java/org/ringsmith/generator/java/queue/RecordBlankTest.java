package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.ManualPage;
import org.ringsmith.generator.html.ReferencePage;
import org.ringsmith.generator.java.JavaGenerator;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.runtime.Driver;
import org.ringsmith.runtime.Regions;
import org.ringsmith.runtime.SendQueue;
import org.ringsmith.runtime.device.CompletionWriter;
import org.ringsmith.runtime.device.Request;
import org.ringsmith.runtime.device.RequestReader;

class RecordBlankTest {
    private static final Map<String, Long> SETTINGS = Map.of("qpn", 0x0a0b0cL, "cqn", 5L);

    @TempDir
    Path folder;

    private static String manual() throws Exception {
        return ManualPage.named("queues.md").block("wqe");
    }

    @Test
    void creationWritesTheWholeRecordOfTheManualsDevice() throws Exception {
        Device device = CompiledDevice.resolve(manual());
        Driver driver = (Driver) CompiledDevice.of(device, folder)
                .loader()
                .loadClass(JavaNames.deviceClass(device, "Driver").reflectionName())
                .getConstructor()
                .newInstance();
        Regions regions = Regions.allocate(driver.cqRegions(SETTINGS), Arena.ofAuto());
        regions.segment("state").fill((byte) 0x77);

        driver.createCq(SETTINGS, regions);

        assertThat(HexFormat.of().formatHex(regions.segment("state").toArray(ValueLayout.JAVA_BYTE)))
                .isEqualTo("050000ff" + "00000000");
    }

    @Test
    void theReferencePageShowsIt() throws Exception {
        assertThat(ReferencePage.of(CompiledDevice.resolve(manual())))
                .containsSubsequence("The first value of <code>state</code>", "= cqn", "events = 255");
    }

    @Test
    void aFirstValueThatIsAlsoAnEarlyPositionLeavesTheReaderOut() throws Exception {
        String text = manual().replace("register sq_db: Doorbell", "record sq_db: Doorbell  blank sq_db { head = 1 }");
        assertThat(JavaGenerator.generate(CompiledDevice.resolve(text)))
                .anyMatch(file -> file.text().contains("There is no SendQueueReader"));
    }

    @Test
    void theDevicesSideDoesNotTakeAFirstValueForWork() throws Exception {
        String text = manual().replace(
                        "register sq_db: Doorbell", "record sq_db: Doorbell  blank sq_db { head = 0xfffffffe }")
                .replace("events = 0xff", "events = 0xff  polled = 0xffff");
        CompiledDevice compiled = CompiledDevice.of(CompiledDevice.resolve(text), folder);
        LiveQueue cq = new LiveQueue(
                compiled, compiled.device().queues().completionQueues().getFirst(), samples(), Arena.ofAuto(), null);
        LiveQueue sq = new LiveQueue(
                compiled, compiled.device().queues().workQueues().getFirst(), samples(), Arena.ofAuto(), cq);
        RequestReader reader = (RequestReader) sq.otherSide().orElseThrow();
        CompletionWriter writer = (CompletionWriter) cq.otherSide(cq.instance).orElseThrow();
        SendQueue host = (SendQueue) sq.instance;
        Request request = new Request();

        assertThat(sq.bytes("sq_db")).containsExactly(-2, -1, -1, -1);
        assertThat(reader.next(request)).isFalse();
        host.send(1, 0, 0x1122, 8, 9);
        host.publish();
        assertThat(reader.next(request)).isTrue();
        assertThat(request.sges().addr(0)).isEqualTo(0x1122);

        int depth = cq.settings.get("depth").intValueExact();
        assertThat(writer.hasRoom(depth)).isFalse();
        assertThat(writer.hasRoom(depth - 1)).isTrue();
    }

    private static Samples samples() {
        return new Samples(new Random(1));
    }
}
