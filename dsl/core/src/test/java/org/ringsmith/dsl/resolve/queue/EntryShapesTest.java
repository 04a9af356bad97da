package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;

/** Runs what the resolver spells out for indexes, phases, pieces and counters, and looks at the bytes. */
class EntryShapesTest {
    private static final String DEVICE = """
        device d {
          layout Slot size 8 { w: le64 { [7:0] value  [8] valid } }
          layout Mark size 1 { byte: u8 { [7] mark } }
          layout Bell size 8 { db: le64 { [7:0] next  [15:8] batch  [16] lap  [17] asked } }
          layout State size 8 { tail: le32  asked: le32 { [0] set } }
          requests Job(values: u8[], data: Payload) { put }
          context C key n { n: u8 }
          queue Q of C takes Job {
            ring sq { depth = 5  slot_size = 8  any_depth = true  max_span = 5  tail_count = state.tail }
            record state: State
            register db: Bell
            counter c: u8 = 250 step values.count + 3
            entry { require values.count <= 3 && data.bytes.count <= 14 && data.sges.count == 0  ignore values, data  STATEMENTS }
            publish { write db { next = c.next  batch = c.batch  lap = sq.next.lap  asked = read(state.set) } }
          }
        }""";

    /** What is stored to the ring or the doorbell, in order. */
    private static String stored(String statements, String region, String inputs) throws InputException {
        Analysis analysis = Descriptions.ofText(DEVICE.replace("STATEMENTS", statements));
        assertThat(analysis.findings()).noneMatch(Finding::isError);
        Map<String, String> given = Stream.of(inputs.split(" "))
                .map(input -> input.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return Show.request(analysis.devices().getFirst(), "put", given).stores().stream()
                .filter(store -> store.region().equals(region))
                .map(Shown.Store::hex)
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        for v, i in values { write Slot { value = i  held valid = sq.phase(1) } }; values=7,7,7 sq.index=3; 0001000000000000 0101000000000000 0200000000000000
        for v, i in values { write Slot { value = i  held valid = sq.phase(1) } }; values=7,7,7 sq.index=9; 0000000000000000 0101000000000000 0201000000000000
        let l = values where item != 0  for v, i in l { write Slot { value = i  valid = 0 } }; values=0,7,7; 0000000000000000 0100000000000000
        write Slot { value = 1  held valid = 1 }  copy data.bytes  align 8  for v in values { write Slot { value = v  valid = sq.phase(1) } }; values=5,6 data.bytes=aa sq.index=2; 0101000000000000 aa00000000000000 0501000000000000 0600000000000000
        write Slot { value = 1  held valid = 1 }  for p in data.bytes.pieces(7) { copy p size 7  write Mark { mark = sq.phase(1) } }; data.bytes=0102030405060708 sq.index=3; 0101000000000000 0102030405060780 0800000000000000
        if data.inline { copy data.bytes }  align 8  write Slot { value = c.index  valid = 0 }; data.bytes=aabb; aabb000000000000 fa00000000000000
        write Slot { value = c.next  valid = 0 }; values=1,2,3; 0000000000000000
        """)
    void entriesHaveTheirBytes(String statements, String inputs, String hex) throws InputException {
        assertThat(stored(statements, "sq", inputs)).isEqualTo(hex.replace(" ", ""));
    }

    @Test
    void publishKnowsCountersLapsAndRecords() throws InputException {
        String entry = "write Slot { value = 0  valid = 0 }";
        assertThat(stored(entry, "db", "values=1 sq.index=3")).isEqualTo("fe04000000000000");
        assertThat(stored(entry, "db", "values=1,2 c.index=254 sq.index=4 state.set=1"))
                .isEqualTo("0305030000000000");
    }
}
