package org.ringsmith.generator.java.queue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.Caller;

class EarlierContextsTest {
    @Test
    void constructorsOfEarlierVersionsGiveLaterValuesTheirDefaults(@TempDir Path folder) throws Exception {
        Caller.run("""
                package p
                device acme {
                  enum Mode { SLOW = 1  FAST = 2 }
                  context Qp key qpn {
                    fast: bool = true since 2
                    qpn: u24
                    limit: u32 = 0xffff_fff0 since 2
                    depth: u16
                    twice: u8 = depth * 2 since 4
                    mode: Mode = twice > 8 ? FAST : SLOW since 2
                    wide: u64 since 4
                    drift: i16 = -5000 since 2
                  }
                  layout Slot { word: le32 }
                  requests Job { run }
                  queue Sq of Qp takes Job {
                    ring { depth = 8  slot_size = 8  tail = consumed.word }
                    record consumed: Slot
                    entry { write Slot { word = qpn } }
                    register doorbell: Slot
                    publish { write doorbell { word = ring.next[31:0] } }
                  }
                }
                """, folder, """
                assertThat(new AcmeQp(7, 5)).isEqualTo(new AcmeQp(true, 7, 0xffff_fff0, 5, 10, Mode.FAST, 0, -5000));
                assertThat(new AcmeQp(false, 7, 1, 3, Mode.FAST, 2)).isEqualTo(new AcmeQp(false, 7, 1, 3, 6, Mode.FAST, 0, 2));
                assertThat(AcmeQp.of(Map.of("qpn", 7L, "depth", 4L))).isEqualTo(new AcmeQp(7, 4));
                assertThatThrownBy(() -> new AcmeQp(7, 128)).hasMessage("twice is 256, but must be from 0 to 255");
                """);
    }
}
