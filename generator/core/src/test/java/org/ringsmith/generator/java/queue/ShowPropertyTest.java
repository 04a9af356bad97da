package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Shown;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.Sweep;

/** What {@code show} says of a request is what the generated Java does. {@code -Dshow.seeds=N} tries more queues. */
class ShowPropertyTest {
    private static final int SEEDS = Integer.getInteger("show.seeds", 4);
    private static final int RING_SEEDS = Integer.getInteger("show.seeds", 7);
    private static final int CREATIONS = 4;
    private static final int REQUESTS = 25;

    @TempDir
    Path folder;

    /** Of each example that takes requests, the last generation. */
    static List<Named<Device>> examples() throws Exception {
        List<Named<Device>> examples = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("ringsmith.root"), "examples", "devices"), 2)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".wqe"))
                    .sorted()
                    .toList()) {
                Device device =
                        new Descriptions().load(file.toString()).devices().getLast();
                if (!device.queues().workQueues().isEmpty()) {
                    examples.add(Named.of(device.name(), device));
                }
            }
        }
        return Sweep.of(examples);
    }

    @ParameterizedTest
    @MethodSource("examples")
    void exampleDevices(Device device) throws Exception {
        List<Shown> posted = posted(device, 1);
        assertThat(posted).hasSizeGreaterThan(REQUESTS / 2);
        assertThat(posted.stream().map(Shown::queue).distinct())
                .hasSameSizeAs(device.queues().workQueues());
    }

    /** The examples reach these only in contexts that chance seldom picks. */
    @Test
    void datagramsHeadersAndHalves() throws Exception {
        Analysis analysis = Descriptions.ofText("""
        device acme {
          layout Head size 16 { w: le32 { [0] after  [31:8] qpn }  qkey: be32  route: le64 }
          layout Route size 64 { reserved 56  last: le64 }
          layout Sge size 16 { addr: le64  length: le32  key: le32 }
          layout Bell size 8 { next: le64 }
          layout State size 4 { tail: le32 }
          requests Job { post(to: Destination, data: Payload)  tell(header: Bytes, data: Buffers) }
          context Qp key qpn { qpn: u8 }
          queue Jobs of Qp takes Job {
            ring sq { depth = 8  slot_size = 64  max_span = 4  tail = state.tail }
            record state: State
            combining register push: Bell alternate 128
            entry {
              require data.sges.count <= 4 && data.bytes.count <= 64 && (header.bytes.count ?? 0) <= 64
              write Head {
                after = follows(post)  qpn = to.qpn ?? 0  qkey = to.qkey ?? 0  route = Route(to.handle).last ?? 0
              }
              if has(header) { copy header.bytes align 16 }
              for s in data.sges { write Sge { addr = s.addr  length = s.length  key = s.lkey } }
              copy data.bytes
            }
            publish { if sq.size > 32 && sq.size <= 128 { copy sq.entry to push } else { copy sq.first(8) to push } }
          }
        }""");
        assertThat(analysis.findings()).noneMatch(Finding::isError);
        List<Shown.Part> parts = posted(analysis.devices().getFirst(), 1).stream()
                .flatMap(shown -> shown.stores().stream())
                .flatMap(store -> store.parts().stream())
                .toList();
        assertThat(parts.stream().map(Shown.Part::content).distinct())
                .containsAll(EnumSet.complementOf(EnumSet.of(Shown.Content.FILLER, Shown.Content.COMPLETION)));
        assertThat(parts).anyMatch(part -> part.content() == Shown.Content.WHOLE_ENTRY && part.offset() == 128);
    }

    @Test
    void randomQueues() {
        int posted = 0;
        for (long seed = 1; seed <= SEEDS; seed++) {
            String text = RandomQueues.text(seed);
            Analysis analysis = Descriptions.ofText(text);
            try {
                posted += analysis.hasErrors()
                        ? 0
                        : posted(analysis.devices().getFirst(), seed).size();
            } catch (Exception | AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\n" + text, e);
            }
        }
        assertThat(posted).isGreaterThan(SEEDS * REQUESTS / 2);
    }

    @Test
    void randomRings() {
        List<Shown.Store> stores = new ArrayList<>();
        for (long seed = 0; seed < RING_SEEDS; seed++) {
            String text = RandomRings.text(seed);
            try {
                posted(CompiledDevice.resolve(text), seed).forEach(shown -> stores.addAll(shown.stores()));
            } catch (Exception | AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\n" + text, e);
            }
        }
        assertThat(stores).anyMatch(store -> store.memory() == Shown.Memory.COMBINING_RING);
        assertThat(stores).anyMatch(store -> store.parts().getFirst().content() == Shown.Content.FILLER);
    }

    private List<Shown> posted(Device device, long seed) throws Exception {
        CompiledDevice compiled = CompiledDevice.of(device, folder.resolve("seed" + seed));
        Samples samples = new Samples(new Random(seed));
        List<Shown> posted = new ArrayList<>();
        for (WorkQueue queue : device.queues().workQueues()) {
            for (int creation = 0; creation < CREATIONS; creation++) {
                ShowTrial trial = new ShowTrial(compiled, queue, samples);
                for (int request = 0; request < REQUESTS; request++) {
                    trial.post().ifPresent(posted::add);
                }
            }
        }
        return posted;
    }
}
