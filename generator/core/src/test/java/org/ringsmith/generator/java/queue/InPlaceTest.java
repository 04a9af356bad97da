package org.ringsmith.generator.java.queue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

/** How a completion queue with no ring of its own gets one. */
class InPlaceTest {
    private static final String DEVICE = """
            package p
            device acme {
              layout Empty  size 16 { addr: le64  reserved 8 }
              layout Filled size 16 { reserved 8  status: le32 { [0] done }  length: le32 }
              layout Tail   size 4  { slot: le32 }
              requests Buffer(addr: u64) { fill }
              result Received { addr: u64 }
              context Port key number { number: u8  depth: 4..4096 = 8 }
              queue Fill of Port takes Buffer {
                ring rx { depth = depth  slot_size = 16 }
                register tail: Tail
                entry { write Empty { addr = addr } }
                publish { write tail { slot = rx.next } }
              }
              queue Rx of Port gives Received {
                ring { slots_of = Fill }
                entry d: Filled when d.done { ends Fill oldest  addr = request.addr }
              }
            }
            """;

    @Test
    void itReadsTheSlotsOfOneWorkQueueAtATimeAndOnlyOfItsOwnSize(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, """
                try (Arena arena = Arena.ofConfined()) {
                    var port = AcmePort.of(java.util.Map.of("number", 3L));
                    var smaller = AcmePort.of(java.util.Map.of("number", 3L, "depth", 4L));
                    var rx = new AcmeRx(port, new org.ringsmith.runtime.Regions());
                    for (long addr : new long[] {0x1000, 0x2000}) {
                        var regions = org.ringsmith.runtime.Regions.allocate(AcmeFill.regions(port), arena);
                        assertThatIllegalArgumentException().isThrownBy(() -> new AcmeFill(smaller, rx, regions)).withMessageContaining("another size");
                        var fill = new AcmeFill(port, rx, regions);
                        assertThatIllegalArgumentException().isThrownBy(() -> new AcmeFill(port, rx, regions)).withMessageContaining("already");

                        fill.fill(addr);
                        regions.segment("rx").set(java.lang.foreign.ValueLayout.JAVA_BYTE, 8, (byte) 1);
                        assertThat(rx.next()).as("before it is published").isFalse();
                        fill.publish();
                        assertThat(rx.next()).isTrue();
                        assertThat(rx.addr()).isEqualTo(addr);
                        assertThat(rx.next()).isFalse();
                        rx.remove(3);
                    }
                }
                """);
    }
}
