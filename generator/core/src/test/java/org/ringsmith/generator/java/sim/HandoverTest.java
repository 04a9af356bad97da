package org.ringsmith.generator.java.sim;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

/** Rings whose device is told no position, and goes by their slots alone. */
class HandoverTest {
    private static final String DEVICE = """
        package p
        device acme {
          layout Header size 16 { length: le32  reserved 8  word: le32 { [0] filler  [31] valid } }
          layout Mark   size 1  { byte: u8 { [7] valid } }
          layout Frame  size 8  { addr: le32  word: le32 { [30] own } }
          layout Index  size 2  { slot: le16 }
          layout Cqe    size 8  { slot: le32  reserved 4 }

          requests Message(id: u64) { put(data: Bytes) }
          requests Buffer(addr: u32) { lend }
          result Done { id: u64 }
          context Pair key number { number: u8 = 0 }

          queue Outbox of Pair takes Message {
            ring sq   { depth = 8  slot_size = 16  max_span = 4  boundary = 4 }
            ring list { depth = 8  slot_size = 2 }
            filler { write Header { length = 0  filler = true  held valid = sq.phase(1) } }
            entry {
              require data.bytes.count <= 45
              write Header { length = data.bytes.count  filler = false  held valid = sq.phase(1) }
              for piece in data.bytes.pieces(15) { copy piece size 15  write Mark { valid = sq.phase(1) } }
              into list { write Index { slot = sq.slot } }
            }
            publish {}
          }

          queue Sent of Pair gives Done {
            ring { depth = 4  slot_size = 8  head_count = count.slot }
            record count: Index
            entry cqe: Cqe { ends Outbox through cqe.slot  id = request.id }
          }

          queue Spare of Pair takes Buffer {
            ring rx { depth = 3  any_depth = true  slot_size = 8 }
            entry { write Frame { addr = addr  held own = true } }
            publish {}
          }

          queue Filled of Pair gives Done {
            ring { slots_of = Spare }
            entry frame: Frame when !frame.own { ends Spare oldest  id = request.addr }
          }
        }
        """;

    private static final String OUTBOX = """
        var pair = AcmePair.of(Map.of());
        var regions = org.ringsmith.runtime.Regions.allocate(AcmeOutbox.regions(pair), Arena.global())
                .put("ring", Arena.global().allocate(36, 8).asSlice(4))
                .put("list", Arena.global().allocate(18, 8).asSlice(2))
                .put("count", Arena.global().allocate(2));
        var sent = new AcmeSent(pair, regions);
        var outbox = new AcmeOutbox(pair, sent, regions);
        var reader = new AcmeSimulator.OutboxReader(pair, regions);
        var request = new org.ringsmith.runtime.device.Request();
        var bytes = MemorySegment.ofArray(new byte[45]);
        """;

    @Test
    void neitherAnAbortNorAFailedCopyLeavesASlotThatLooksPublished(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, OUTBOX + """
        assertThat(outbox.put(1, bytes, 0, 45)).isZero();
        outbox.abort();
        assertThatThrownBy(() -> outbox.put(2, bytes, 20, 45))
                .isInstanceOf(IndexOutOfBoundsException.class);
        for (int slot = 0; slot < 3; slot++) {
            outbox.put(3, bytes, 0, 0);
            outbox.publish();
            assertThat(reader.next(request)).isTrue();
            assertThat(regions.segment("sq").get(ValueLayout.JAVA_BYTE, 16 * slot + 31)).isNotNegative();
            assertThat(reader.next(request)).isFalse();
        }
        """);
    }

    @Test
    void aCompletionCannotNameAFiller(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, OUTBOX + """
        outbox.put(1, bytes, 0, 1);
        outbox.put(2, bytes, 0, 30);
        outbox.publish();
        assertThat(reader.next(request) && reader.next(request)).isTrue();
        assertThat(request.index()).isEqualTo(4);

        for (int i = 0; i < 3; i++) {
            regions.segment("ring").set(ValueLayout.JAVA_BYTE, 8 * i, (byte) (2 + i));
        }
        regions.segment("count").set(ValueLayout.JAVA_BYTE, 0, (byte) 3);
        for (int filler = 0; filler < 2; filler++) {
            assertThatThrownBy(sent::next).hasMessageContaining("no outstanding request");
        }
        assertThat(sent.next()).isTrue();
        assertThat(sent.id()).isEqualTo(2);
        """);
    }

    @Test
    void aFlagThatOnlyTheCompletionClearsIsNotReadTwice(@TempDir Path folder) throws Exception {
        Caller.run(DEVICE, folder, """
        var pair = AcmePair.of(Map.of());
        var regions = org.ringsmith.runtime.Regions.allocate(AcmeSpare.regions(pair), Arena.global());
        var filled = new AcmeFilled(pair, regions);
        var spare = new AcmeSpare(pair, filled, regions);
        var reader = new AcmeSimulator.SpareReader(pair, regions);
        var writer = new AcmeSimulator.FilledWriter(pair, regions, filled);
        for (int lap = 0; lap < 3; lap++) {
            var requests = new ArrayList<org.ringsmith.runtime.device.Request>();
            for (int i = 0; i < 3; i++) {
                assertThat(spare.lend(10 * lap + i)).isZero();
                spare.publish();
                requests.add(new org.ringsmith.runtime.device.Request());
                assertThat(reader.next(requests.getLast())).isTrue();
            }
            assertThat(reader.next(new org.ringsmith.runtime.device.Request())).isFalse();
            for (int i = 0; i < 3; i++) {
                assertThat(filled.next()).isFalse();
                writer.write(requests.get(i), writer.newResults());
                assertThat(filled.next()).isTrue();
                assertThat(filled.id()).isEqualTo(10 * lap + i);
            }
        }
        """);
    }
}
